import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { StoreListener } from '@dev3d/host/store';
import type pg from 'pg';
import {
  createClientClass,
  getSocket,
  runWithSocketTimeout,
  SERVER_KEEP_ALIVE_SQL,
  type ConnectionSettings,
} from './client.js';
import { NOTIFICATION_CHANNEL } from './migrations.js';

const MIN_RECONNECT_DELAY_MS = 50;
const MAX_RECONNECT_DELAY_MS = 2_000;
const TIMEOUTS_PER_KEEP_ALIVE = 2;

/** The LISTEN connection to one database. It is open while there are subscribers, and keeps no process alive. */
export class NotificationListener {
  readonly #listeners = new Set<StoreListener>();
  #controller: AbortController | undefined;
  #reconnectDelayMs = MIN_RECONNECT_DELAY_MS;

  constructor(private readonly settings: ConnectionSettings) {}

  subscribe(listener: StoreListener): () => void {
    const subscriber: StoreListener = (collection) => listener(collection);
    this.#listeners.add(subscriber);
    if (!this.#controller) {
      this.#controller = new AbortController();
      void this.#listenUntilAborted(this.#controller.signal);
    }
    return () => {
      this.#listeners.delete(subscriber);
      if (this.#listeners.size > 0) return;
      this.#controller?.abort();
      this.#controller = undefined;
    };
  }

  async #listenUntilAborted(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // Queries report why the database is unavailable.
      await this.#listenUntilDisconnected(signal).catch(() => undefined);
      // The jitter spreads the replicas' reconnections after a restart.
      await sleep(this.#reconnectDelayMs * (0.5 + Math.random() / 2), undefined, { ref: false });
      this.#reconnectDelayMs = Math.min(this.#reconnectDelayMs * 2, MAX_RECONNECT_DELAY_MS);
    }
  }

  async #listenUntilDisconnected(signal: AbortSignal): Promise<void> {
    const { timeoutMs } = this.settings;
    const client: pg.Client = new (createClientClass(this.settings))();
    const runQuery = (sql: string): Promise<unknown> =>
      runWithSocketTimeout(client, timeoutMs, () => client.query(sql));
    const disconnect = (): void => void getSocket(client).destroy();
    using cleanup = new DisposableStack();
    cleanup.defer(disconnect);
    signal.addEventListener('abort', disconnect);
    cleanup.defer(() => signal.removeEventListener('abort', disconnect));
    client.on('notification', ({ payload }) => this.#notifyListeners(payload));

    const connecting = client.connect();
    getSocket(client).unref();
    await connecting;
    await runQuery(`${SERVER_KEEP_ALIVE_SQL}; LISTEN ${NOTIFICATION_CHANNEL}`);
    this.#reconnectDelayMs = MIN_RECONNECT_DELAY_MS;
    // Commits from before this moment were not delivered, also on the first connection.
    this.#notifyListeners(undefined);

    // Only a query reveals a half-open connection.
    const sendKeepAlive = (): void => void runQuery('SELECT 1').catch(disconnect);
    cleanup.use(setInterval(sendKeepAlive, timeoutMs * TIMEOUTS_PER_KEEP_ALIVE).unref());
    await once(client, 'end');
  }

  /** Each call is a task of its own, so that a listener that throws does not interrupt pg's parser. */
  #notifyListeners(collection: string | undefined): void {
    for (const listener of this.#listeners) {
      queueMicrotask(() => {
        if (this.#listeners.has(listener)) listener(collection);
      });
    }
  }
}
