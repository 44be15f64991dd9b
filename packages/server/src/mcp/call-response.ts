import { ProtocolErrorCode, type JSONRPCMessage, type JSONRPCResponse } from '@modelcontextprotocol/server';
import { unmarkNumbers } from './raw-numbers.js';
import { CHUNK_BYTES, EVENT_PREFIX, type ResponseBuffers, type ResponseWriter } from './response-buffers.js';

/** A call that runs longer gets an event stream, so that no client or proxy times out while it waits for headers. */
const STREAM_DELAY_MS = 1_000;
const KEEP_ALIVE_INTERVAL_MS = 15_000;
const MISSING_CAPABILITY_CODE: number = ProtocolErrorCode.MissingRequiredClientCapability;
const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

function getHttpStatus(response: JSONRPCResponse): number {
  return 'error' in response && response.error.code === MISSING_CAPABILITY_CODE ? 400 : 200;
}

/** The HTTP response to one call: plain JSON if the result comes first and soon, and otherwise an event stream. */
export class CallResponse {
  readonly #response = Promise.withResolvers<Response>();
  #timer = setTimeout(() => this.#openStream(), STREAM_DELAY_MS);
  #stream: ResponseWriter | undefined;
  #hasEnded = false;

  constructor(
    private readonly buffers: ResponseBuffers,
    private readonly request: Request,
    /** Called when the HTTP server has the whole response, or the client has disconnected. */
    private readonly onEnd: () => void,
  ) {}

  get httpResponse(): Promise<Response> {
    return this.#response.promise;
  }

  readonly send = (message: JSONRPCMessage): void => {
    if (!this.#hasEnded) this.#openStream().write(`${EVENT_PREFIX}${JSON.stringify(message)}\n\n`);
  };

  /** A cancelled call has no `response`. */
  readonly end = (response: JSONRPCResponse | undefined): void => {
    if (response && !this.#stream) {
      this.#sendJson(response);
    } else {
      if (response) this.send(response);
      this.#openStream().end();
    }
    this.#hasEnded = true;
    clearTimeout(this.#timer);
  };

  #sendJson(response: JSONRPCResponse): void {
    const json = JSON.stringify(response);
    const init = { status: getHttpStatus(response), headers: { 'content-type': 'application/json' } };
    if (json.length <= CHUNK_BYTES) {
      this.onEnd();
      this.#response.resolve(new Response(unmarkNumbers(json), init));
      return;
    }
    const writer = this.buffers.open(this.request.signal, this.onEnd);
    writer.write(json);
    writer.end();
    this.#response.resolve(new Response(writer.body, init));
  }

  #openStream(): ResponseWriter {
    if (this.#stream) return this.#stream;
    const stream = this.buffers.open(this.request.signal, this.onEnd);
    this.#stream = stream;
    clearTimeout(this.#timer);
    this.#timer = setInterval(() => stream.write(': keepalive\n\n'), KEEP_ALIVE_INTERVAL_MS).unref();
    this.#response.resolve(new Response(stream.body, { headers: STREAM_HEADERS }));
    return stream;
  }
}
