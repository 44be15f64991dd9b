import type { Writable } from 'node:stream';
import { parseExactJson } from '@dev3d/core';
import { LineWriter } from '@dev3d/guest/protocol/line-writer';
import { MessagePoller } from '@dev3d/utils/message-poller';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import type { McpClientListener } from './client.js';
import { RpcClient, type RpcChannel } from './rpc-client.js';

function parseMessage(line: string): McpObject | undefined {
  try {
    const message = parseExactJson(line);
    return isRecord(message) && ('id' in message || 'method' in message) ? message : undefined;
  } catch {
    return undefined;
  }
}

/** An MCP client over newline-delimited JSON. */
export class LineClient {
  readonly rpc: RpcClient;
  readonly #writer: LineWriter;
  readonly #poller = new MessagePoller();

  constructor(output: Writable, maxMessageBytes: number, listener: McpClientListener) {
    this.#writer = new LineWriter(output, maxMessageBytes);
    const channel: RpcChannel = {
      sendRequest: (id, method, params) => {
        // Most of what JSON.stringify costs on a small call is the envelope around the parameters.
        this.#writer.write(`{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${JSON.stringify(params)}}\n`);
        if (method === 'tools/call') this.#poller.expectMessage();
      },
      sendMessage: (message) =>
        Promise.try(() => this.#writer.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)),
    };
    this.rpc = new RpcClient(channel, listener);
  }

  /** The size of the output that the server has not read yet. */
  get unsentBytes(): number {
    return this.#writer.bufferedLength;
  }

  /** Handles one line, and classifies it: a response to a pending request, another message, or plain text. */
  receiveLine(line: string): 'response' | 'message' | 'text' {
    this.#poller.recordMessage();
    const message = parseMessage(line);
    if (!message) return 'text';
    return this.rpc.receiveMessage(message) ? 'response' : 'message';
  }

  flush(): void {
    this.#writer.flush();
  }
}
