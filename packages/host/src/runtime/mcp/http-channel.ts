import { AsyncLocalStorage } from 'node:async_hooks';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { McpClientListener } from './client.js';
import { readExactResult } from './exact-results.js';
import { RpcClient, type RpcChannel } from './rpc-client.js';

/** The SDK's transport reads a request's stream in the async context of its `send`, and reports the stream no other way. */
const requestIdStorage = new AsyncLocalStorage<number | undefined>();

/** Runs an `RpcClient` over one of the SDK's HTTP transports. `toClientError` converts the transport's errors. */
export function createHttpRpcClient(
  transport: Transport,
  listener: McpClientListener,
  toClientError: (error: unknown) => Error,
): RpcClient {
  const controllerById = new Map<unknown, AbortController>();
  const failRequest = (id: number, error: Error): void => {
    controllerById.delete(id);
    client.settleRequest(id, error);
  };
  const channel: RpcChannel = {
    sendRequest(id, method, params, headers) {
      const controller = new AbortController();
      controllerById.set(id, controller);
      const onRequestStreamEnd = (): void =>
        failRequest(id, new Error('its response ended before the result, or was too large'));
      const options = { headers, requestSignal: controller.signal, onRequestStreamEnd };
      requestIdStorage
        .run(id, () => transport.send({ jsonrpc: '2.0', id, method, params }, options))
        .catch((error: unknown) => failRequest(id, toClientError(error)));
    },
    sendMessage: (message) =>
      requestIdStorage
        .run(undefined, () => transport.send({ jsonrpc: '2.0', ...message } as JSONRPCMessage))
        .catch((error: unknown) => {
          throw toClientError(error);
        }),
    setProtocolVersion: (version) => transport.setProtocolVersion?.(version),
  };
  if (transport.hasPerRequestStream) {
    channel.closeRequestStream = (id) => {
      controllerById.get(id)?.abort();
      controllerById.delete(id);
    };
  }
  const client = new RpcClient(channel, listener);
  transport.onmessage = (message) => {
    const relatedId = transport.hasPerRequestStream ? requestIdStorage.getStore() : undefined;
    if (!('method' in message)) controllerById.delete(message.id);
    client.receiveMessage(
      'result' in message ? { ...message, result: readExactResult(message.result) } : message,
      relatedId,
    );
  };
  return client;
}
