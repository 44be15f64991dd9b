import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HostStore, StoreWrite } from '@dev3d/host/store';

const WAIT_TIMEOUT_MS = 20_000;
const WAIT_INTERVAL_MS = 5;

/** What one test receives. Its stores are closed when it ends. */
export interface CaseFixture {
  /** Empty when the test starts. */
  store: HostStore;
  namespace: string;
  /** Opens another store on the same database, by default with the same namespace. */
  openStore: (namespace?: string) => HostStore;
  seed: number;
}

/** Tests by name. */
export type ContractCases<Fixture = CaseFixture> = Record<string, (fixture: Fixture) => Promise<void>>;

export const createWrite = (collection: string, key: string, value: unknown): StoreWrite => ({
  collection,
  key,
  value,
});

export async function waitUntil(description: string, condition: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + WAIT_TIMEOUT_MS;
  while (!(await condition())) {
    assert.ok(performance.now() < deadline, `Timed out after ${WAIT_TIMEOUT_MS} ms while waiting for ${description}.`);
    await sleep(WAIT_INTERVAL_MS);
  }
}

/** Subscribes, and resolves to an empty, growing list of notifications once they are being delivered. */
export async function recordNotifications(
  store: HostStore,
): Promise<Disposable & { received: (string | undefined)[] }> {
  const received: (string | undefined)[] = [];
  const unsubscribe = store.subscribe((collection) => received.push(collection));
  // A store may report the commits during its first connection as undefined.
  for (const collection of ['first', 'second']) {
    await store.commit({ writes: [createWrite(collection, 'key', 1)] });
    await waitUntil(
      'a notification',
      () => received.includes(collection) || (collection === 'first' && received.includes(undefined)),
    );
  }
  received.length = 0;
  return { received, [Symbol.dispose]: unsubscribe };
}
