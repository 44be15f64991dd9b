import type { Readable, Writable } from 'node:stream';
import {
  ProtocolErrorCode,
  parseJSONRPCMessage,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';
import { createLineSplitter } from '@dev3d/utils/line-splitter';
import { MessagePoller } from '@dev3d/utils/message-poller';
import { getCoalescingKey } from './coalescing.js';
import { isPlainRequest } from './plain-request.js';
import { parseClientJson, unmarkNumbers } from './raw-numbers.js';
import { RequestQueue } from './request-queue.js';
import { MAX_LINE_BYTES, formatMegabytes, MAX_REQUEST_BYTES } from './size-limits.js';

/** The timeout for requests that are pending when the input ends. It starts after the plugins have started. */
const DRAIN_TIMEOUT_MS = 5000;
/** With more output than this unread, no further request starts. */
const MAX_UNREAD_BYTES = 4 * 2 ** 20;

/** A lone surrogate as `JSON.stringify` escapes it. Escaped backslashes match too, so that `\\ud800` is skipped. */
const LONE_SURROGATE = /\\(?:\\|ud[89a-f][0-9a-f]{2})/g;

/** Replaces lone surrogates: parsers in other languages reject them, and their client then waits indefinitely. */
function replaceLoneSurrogates(json: string): string {
  return json.includes('\\ud')
    ? json.replace(LONE_SURROGATE, (match) => (match.length === 2 ? match : '\uFFFD'))
    : json;
}

function serializeLine(message: JSONRPCMessage): string {
  const json = replaceLoneSurrogates(JSON.stringify(message));
  const bytes = json.length * 3 > MAX_LINE_BYTES ? Buffer.byteLength(json) : 0;
  if (bytes <= MAX_LINE_BYTES) return `${json}\n`;
  if (!('id' in message)) return '';
  const error = {
    code: ProtocolErrorCode.InternalError,
    message: `The response is ${formatMegabytes(bytes)}, and an MCP client accepts at most ${formatMegabytes(MAX_LINE_BYTES)} over stdio. The request was executed. Request less data.`,
  };
  return `${JSON.stringify({ jsonrpc: '2.0', id: message.id, error })}\n`;
}

function parseMessage(line: string): JSONRPCMessage {
  const message = parseClientJson(line);
  return isPlainRequest(message) ? message : parseJSONRPCMessage(message);
}

/**
 * MCP's stdio framing. Unlike the SDK's transport it sends no line that would end the client's connection, batches the
 * writes of one tick, and responds to piped requests before it closes.
 */
export class LineTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Receives each message first. If it returns true, the SDK does not receive the message. */
  intercept?: (message: JSONRPCMessage) => boolean;
  readonly closed: Promise<void>;
  #markClosed: (() => void) | undefined;
  readonly #requests = new RequestQueue(
    (request) => this.#deliver(request),
    () => this.output.writableNeedDrain && this.output.writableLength > MAX_UNREAD_BYTES,
  );
  /** The latest notification for each coalescing key, while the client is behind. */
  readonly #deferredNotifications = new Map<string, JSONRPCMessage>();
  readonly #splitLines = createLineSplitter(
    MAX_REQUEST_BYTES,
    (line) => this.#receive(line),
    () =>
      this.#fail(new Error(`A request is larger than ${formatMegabytes(MAX_REQUEST_BYTES)}, so the connection ends.`)),
  );
  readonly #poller = new MessagePoller();
  #inputEnded = false;
  #drainTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly waitForStart: () => Promise<unknown>,
  ) {
    this.closed = new Promise((resolve) => (this.#markClosed = resolve));
  }

  start(): Promise<void> {
    this.input.on('data', this.#read).once('end', this.#onInputEnd).on('error', this.#fail);
    this.output.on('error', this.#fail).on('drain', this.#onDrain);
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message && !('id' in message) && this.output.writableNeedDrain) {
      this.#deferredNotifications.set(getCoalescingKey(message), message);
    } else {
      // A call's progress must not follow its result.
      this.#flushNotifications();
      this.#write(message);
      if (!('method' in message)) this.#settle(message.id);
    }
    return Promise.resolve();
  }

  close(): Promise<void> {
    const markClosed = this.#markClosed;
    this.#markClosed = undefined;
    if (markClosed) {
      clearTimeout(this.#drainTimer);
      this.input.off('data', this.#read).off('end', this.#onInputEnd).pause();
      this.output.off('drain', this.#onDrain);
      this.#requests.clear();
      this.onclose?.();
      markClosed();
    }
    return this.closed;
  }

  #write(message: JSONRPCMessage): void {
    const { output } = this;
    if (!output.writableCorked) {
      output.cork();
      process.nextTick(() => output.uncork());
    }
    output.write(unmarkNumbers(serializeLine(message)));
  }

  #flushNotifications(): void {
    if (this.#deferredNotifications.size === 0) return;
    for (const notification of this.#deferredNotifications.values()) this.#write(notification);
    this.#deferredNotifications.clear();
  }

  readonly #onDrain = (): void => {
    this.#flushNotifications();
    this.#requests.resume();
    this.#resumeInput();
  };

  #resumeInput(): void {
    if (this.#markClosed && this.input.isPaused() && !this.#requests.isFull) this.input.resume();
  }

  readonly #read = (chunk: Buffer): void => {
    this.#poller.recordMessage();
    this.#splitLines(chunk);
    if (this.#requests.isFull) this.input.pause();
  };

  #receive(line: string): void {
    if (!this.#markClosed || line.trim() === '') return;
    let message: JSONRPCMessage;
    try {
      message = parseMessage(line);
    } catch {
      return this.onerror?.(new Error('A line from the client is not a JSON-RPC message, and was ignored.'));
    }
    if ('method' in message && 'id' in message && message.method !== 'subscriptions/listen')
      return this.#requests.add(message, line.length);
    if ('method' in message && message.method === 'notifications/cancelled') this.#settle(message.params?.requestId);
    this.#deliver(message);
  }

  #deliver(message: JSONRPCMessage): void {
    if (!this.intercept?.(message)) this.onmessage?.(message);
  }

  #settle(id: unknown): void {
    this.#requests.remove(id);
    this.#poller.expectMessage();
    // After the microtask in which the queue starts its next request.
    if (this.input.isPaused()) queueMicrotask(() => this.#resumeInput());
    if (this.#inputEnded && this.#requests.isEmpty) void this.close();
  }

  readonly #onInputEnd = (): void => {
    this.#inputEnded = true;
    if (this.#requests.isEmpty) {
      this.#drainTimer = setTimeout(() => void this.close());
      return;
    }
    const startTimer = (): void => {
      if (this.#markClosed) this.#drainTimer = setTimeout(this.#failPendingRequests, DRAIN_TIMEOUT_MS);
    };
    this.waitForStart().then(startTimer, startTimer);
  };

  readonly #failPendingRequests = (): void => {
    const error = {
      code: ProtocolErrorCode.InternalError,
      message: `The request was cancelled, because it had not finished ${DRAIN_TIMEOUT_MS} ms after the input ended. Keep the input open until the response arrives.`,
    };
    for (const { id } of this.#requests.pendingRequests) this.#write({ jsonrpc: '2.0', id, error });
    void this.close();
  };

  readonly #fail = (error: NodeJS.ErrnoException): void => {
    if (error.code !== 'EPIPE') this.onerror?.(error);
    void this.close();
  };
}
