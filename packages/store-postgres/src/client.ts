import assert from 'node:assert/strict';
import { Socket } from 'node:net';
import pg from 'pg';
import { ServerTimeoutError } from './errors.js';

export interface ConnectionSettings {
  url: string;
  location: string;
  timeoutMs: number;
}

/** Makes the server drop the connection, and release its locks, about 20 s after this machine has become unreachable. */
export const SERVER_KEEP_ALIVE_SQL =
  'SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3';

export function getSocket({ connection: { stream } }: pg.Client): Socket {
  assert.ok(stream instanceof Socket);
  return stream;
}

/**
 * Runs `operation`, and destroys the connection if no data moves for `timeoutMs`. pg's `query_timeout` limits the
 * total time instead, which a large bundle may exceed, and leaves the query running.
 */
export async function runWithSocketTimeout<Result>(
  client: pg.Client,
  timeoutMs: number,
  operation: () => Promise<Result>,
): Promise<Result> {
  const socket = getSocket(client);
  const destroySocket = (): void => void socket.destroy(new ServerTimeoutError(timeoutMs));
  socket.setTimeout(timeoutMs, destroySocket);
  try {
    return await operation();
  } finally {
    socket.setTimeout(0, destroySocket);
  }
}

function createFailingClient(error: Error): pg.Client {
  const connect = (callback?: (error: Error) => void): unknown =>
    callback ? process.nextTick(callback, error) : Promise.reject(error);
  return Object.assign(new pg.Client(), { connect });
}

/** Returns a client class with a connect timeout. The pool's own also limits the wait for a busy, healthy pool. */
export function createClientClass({ url, timeoutMs }: ConnectionSettings): new () => pg.Client {
  return class extends pg.Client {
    constructor() {
      try {
        super({ connectionString: url, fallback_application_name: 'dev3d' });
      } catch (error) {
        // pg reads the URL's certificate files here, and its pool does not catch an error of this constructor.
        // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- this class adds no member.
        return createFailingClient(error as Error);
      }
      const timer = setTimeout(() => getSocket(this).destroy(new ServerTimeoutError(timeoutMs)), timeoutMs).unref();
      this.once('connect', () => clearTimeout(timer));
      this.once('end', () => clearTimeout(timer));
      // pg also emits the error that it rejects a query with, and an event without a listener ends the process.
      this.on('error', () => undefined);
    }
  };
}
