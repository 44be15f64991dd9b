import { Agent, buildConnector, fetch } from 'undici';
import { formatBytes } from '@dev3d/utils/bytes';
import { openConnection, type NetworkPolicy } from './connect.js';

interface CheckedFetch {
  fetch: (url: string | URL, init?: RequestInit) => Promise<Response>;
  /** Closes every connection. */
  close: () => Promise<void>;
}

const EVENT_SEPARATORS = ['\n\n', '\n\r\n'];

/** Counts after decompression, which undici's own limit does not. */
function createSizeLimiter(maxBytes: number, isPerEvent: boolean): TransformStream<Uint8Array, Uint8Array> {
  let byteCount = 0;
  return new TransformStream({
    transform(chunk, controller) {
      byteCount += chunk.length;
      if (byteCount > maxBytes) throw new Error(`its response is larger than ${formatBytes(maxBytes)}`);
      if (isPerEvent && EVENT_SEPARATORS.some((separator) => Buffer.from(chunk).includes(separator))) byteCount = 0;
      controller.enqueue(chunk);
    },
  });
}

/** A `fetch` on a plugin's behalf, whose connections pass the same check as the plugin's own. It follows no redirect. */
export function createCheckedFetch(policy: NetworkPolicy, maxBytes: number): CheckedFetch {
  const closeController = new AbortController();
  const connectTls = buildConnector({});
  const dispatcher = new Agent({
    // The caller's timeout limits how long a response may take.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect(options, callback) {
      const scheme = options.protocol === 'https:' ? 'https' : 'http';
      const port = Number(options.port) || (scheme === 'https' ? 443 : 80);
      // A derived signal, since each socket adds a listener to the signal that it receives.
      openConnection({ host: options.hostname, port, scheme }, policy, AbortSignal.any([closeController.signal])).then(
        (socket) =>
          scheme === 'https' ? connectTls({ ...options, httpSocket: socket }, callback) : callback(null, socket),
        (error: unknown) => callback(error as Error, null),
      );
    },
  });
  return {
    async fetch(url, init) {
      const response = await fetch(url, { ...(init as object), dispatcher, redirect: 'manual' });
      const { status, statusText, headers, body } = response;
      // Such a stream lasts as long as a session, and is never read whole.
      const isSubscription =
        status === 200 &&
        (init?.method ?? 'GET') === 'GET' &&
        /^text\/event-stream/.test(headers.get('content-type') ?? '');
      // The console's type check sees this file with the DOM's streams, which differ from Node's.
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion
      const limitedBody = (body as unknown as Response['body'])?.pipeThrough(
        createSizeLimiter(maxBytes, isSubscription),
      );
      return new Response(limitedBody, { status, statusText, headers: [...headers] });
    },
    async close() {
      await dispatcher.destroy();
      closeController.abort();
    },
  };
}
