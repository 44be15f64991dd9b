import { setTimeout as sleep } from 'node:timers/promises';
import { getCoalescingKey } from './coalescing.js';
import { unmarkNumbers } from './raw-numbers.js';

/** With more than this unread in all responses together, new requests wait. */
const MAX_UNREAD_BYTES = 64 * 2 ** 20;
/** While new requests wait, a response that has not been read for this long is aborted. */
const STALL_TIMEOUT_MS = 5_000;
const POLL_INTERVAL_MS = 50;
/** The HTTP server gets a response in chunks of this size, so that what the client has not read is counted here. */
export const CHUNK_BYTES = 64 * 1024;
export const EVENT_PREFIX = 'event: message\ndata: ';

interface ResponseBuffer {
  unreadBytes: number;
  /** Since when the unread bytes have been waiting for a read. */
  waitingSince: number;
  abort: () => void;
}

export interface ResponseWriter {
  body: ReadableStream<Uint8Array>;
  /** Takes one whole event, or a JSON body. After the client has disconnected it has no effect. */
  write: (text: string) => void;
  end: () => void;
  abort: () => void;
}

/** Returns undefined for an event that must not be superseded. */
function getEventKey(event: string): string | undefined {
  if (event.startsWith(':')) return 'keep-alive';
  if (!event.startsWith(EVENT_PREFIX) || !event.includes('"method":"notifications/')) return undefined;
  const message = JSON.parse(event.slice(EVENT_PREFIX.length)) as { method?: string };
  return message.method === undefined ? undefined : getCoalescingKey({ ...message, method: message.method });
}

/** `Buffer.concat` would copy a single large result. */
const joinBuffers = (buffers: Buffer[]): Buffer => (buffers.length === 1 && buffers[0]) || Buffer.concat(buffers);

/** Bounds what HTTP clients have not read yet. The SDK's own streams queue without limit. */
export class ResponseBuffers {
  readonly #buffers = new Set<ResponseBuffer>();
  #unreadBytes = 0;

  async waitForCapacity(): Promise<void> {
    while (this.#unreadBytes > MAX_UNREAD_BYTES) {
      for (const { unreadBytes, waitingSince, abort } of this.#buffers)
        if (unreadBytes > CHUNK_BYTES && performance.now() - waitingSince > STALL_TIMEOUT_MS) abort();
      await sleep(POLL_INTERVAL_MS);
    }
  }

  /** Reads `response` as fast as it is written. */
  wrap(response: Response, signal: AbortSignal, onEnd: () => void): Response {
    if (!response.body) {
      onEnd();
      return response;
    }
    const source = response.body.getReader() as ReadableStreamDefaultReader<Uint8Array>;
    const writer = this.open(signal, () => {
      source.cancel().catch(() => undefined);
      onEnd();
    });
    const copyEvents = async (): Promise<void> => {
      const decoder = new TextDecoder();
      // The SDK writes one event in each chunk.
      for (let next = await source.read(); !next.done; next = await source.read())
        writer.write(decoder.decode(next.value, { stream: true }));
    };
    copyEvents().then(writer.end, writer.abort);
    return new Response(writer.body, { status: response.status, headers: response.headers });
  }

  /** Creates a response body, whose notifications are coalesced while the client is behind. */
  open(signal: AbortSignal, onEnd: () => void): ResponseWriter {
    const events = new Map<string | symbol, Buffer>();
    let remainder: Buffer = Buffer.alloc(0);
    let ended = false;
    let notifyReader: (() => void) | undefined;
    let controller: ReadableStreamDefaultController<Uint8Array>;

    const addUnread = (bytes: number): void => {
      buffer.unreadBytes += bytes;
      this.#unreadBytes += bytes;
    };
    const release = (): boolean => {
      if (!this.#buffers.delete(buffer)) return false;
      signal.removeEventListener('abort', buffer.abort);
      addUnread(-buffer.unreadBytes);
      events.clear();
      remainder = Buffer.alloc(0);
      onEnd();
      return true;
    };
    const buffer: ResponseBuffer = {
      unreadBytes: 0,
      waitingSince: 0,
      abort() {
        if (!release()) return;
        if (signal.aborted) controller.close();
        else controller.error(new Error('The client stopped reading the response.'));
      },
    };
    const write = (text: string): void => {
      if (!this.#buffers.has(buffer)) return;
      const isBehind = buffer.unreadBytes > CHUNK_BYTES;
      const key = (isBehind ? getEventKey(text) : undefined) ?? Symbol();
      const event = Buffer.from(unmarkNumbers(text));
      if (buffer.unreadBytes === 0) buffer.waitingSince = performance.now();
      addUnread(event.length - (events.get(key)?.length ?? 0));
      events.set(key, event);
      notifyReader?.();
    };
    const end = (): void => {
      ended = true;
      notifyReader?.();
    };
    const pull = async (): Promise<void> => {
      while (buffer.unreadBytes === 0 && !ended) await new Promise<void>((resolve) => (notifyReader = resolve));
      if (!this.#buffers.has(buffer)) return;
      if (remainder.length === 0) {
        remainder = joinBuffers([...events.values()]);
        events.clear();
      }
      const chunk = remainder.subarray(0, CHUNK_BYTES);
      remainder = remainder.subarray(chunk.length);
      addUnread(-chunk.length);
      buffer.waitingSince = performance.now();
      if (chunk.length > 0) controller.enqueue(chunk);
      if (!ended || buffer.unreadBytes > 0) return;
      release();
      controller.close();
    };

    const body = new ReadableStream<Uint8Array>(
      { start: (streamController) => void (controller = streamController), pull, cancel: () => void release() },
      { highWaterMark: 0 },
    );
    this.#buffers.add(buffer);
    signal.addEventListener('abort', buffer.abort);
    if (signal.aborted) buffer.abort();
    return { body, write, end, abort: buffer.abort };
  }
}
