import { CallError } from '@dev3d/guest/protocol/messages';
import { settlesWithin } from '@dev3d/utils/timers';
import type { McpClient, McpClientListener } from './client.js';

/** A Streamable HTTP server also responds to a GET with an event stream, but never sends the `endpoint` event. */
const SSE_HANDSHAKE_TIMEOUT_MS = 5_000;

/** A POST without a session got one of the statuses after which the protocol has a client try the SSE transport. */
export class PostRejectedError extends Error {}

/** Uses Streamable HTTP, or SSE if the URL rejects the POST. If both fail, the error is that of the POST. */
export function createClientWithSseFallback(
  createClient: (type: 'streamable-http' | 'sse', listener: McpClientListener) => McpClient,
  listener: McpClientListener,
): McpClient {
  let client = createClient('streamable-http', listener);
  let isClosed = false;

  async function initializeSse(postError: PostRejectedError): ReturnType<McpClient['initialize']> {
    await client.close(0);
    if (isClosed) throw postError;
    let isConnected = false;
    client = createClient('sse', {
      ...listener,
      onClose(cause, problems) {
        if (isConnected) listener.onClose(cause, problems);
      },
    });
    const initialization = client.initialize();
    if (!(await settlesWithin(SSE_HANDSHAKE_TIMEOUT_MS, initialization))) throw postError;
    const description = await initialization.catch((error: unknown) => {
      // It names the login or secret that the event stream requires.
      throw error instanceof CallError ? error : postError;
    });
    isConnected = true;
    return description;
  }

  return {
    initialize: () =>
      client.initialize().catch((error: unknown) => {
        if (error instanceof PostRejectedError) return initializeSse(error);
        throw error;
      }),
    request: (method, params, handler) => client.request(method, params, handler),
    appendHints: (text, startTime) => client.appendHints(text, startTime),
    close(graceMs) {
      isClosed = true;
      return client.close(graceMs);
    },
  };
}
