import { randomUUID } from 'node:crypto';
import type { HostStore } from '@dev3d/host/store';
import { CONCURRENCY_CASES } from './concurrency-cases.js';
import type { ContractCases } from './contract-case.js';
import { DOCUMENT_CASES } from './document-cases.js';
import { LEASE_CASES } from './lease-cases.js';
import { MODEL_CASES } from './model-cases.js';
import { createProcessCases } from './process-cases.js';

export interface StoreContractOptions {
  /** Opens a store. Every call must reach the same database. */
  openStore: (namespace: string) => HostStore;
  /** The URL of a module whose default export is such a function. It adds the tests with several processes. */
  storeModuleUrl?: string | URL;
  /** Seeds the model-based test. Default: 1. */
  seed?: number;
}

export interface StoreContractTest {
  name: string;
  /** Rejects if the store violates the contract. */
  run: () => Promise<void>;
}

/**
 * Returns the tests that every `HostStore` must pass, for any test runner. Each writes to a random namespace.
 *
 * @example
 * for (const { name, run } of createStoreContract({ openStore })) test(name, run);
 */
export function createStoreContract(options: StoreContractOptions): StoreContractTest[] {
  const { storeModuleUrl, seed = 1 } = options;
  const cases: ContractCases = {
    ...DOCUMENT_CASES,
    ...MODEL_CASES,
    ...CONCURRENCY_CASES,
    ...LEASE_CASES,
    ...(storeModuleUrl !== undefined && createProcessCases(String(storeModuleUrl))),
  };
  return Object.entries(cases).map(([name, runCase]) => ({
    name,
    async run() {
      await using cleanup = new AsyncDisposableStack();
      const namespace = `contract-${randomUUID()}`;
      const openStore = (name = namespace): HostStore =>
        cleanup.adopt(options.openStore(name), (store) => store.close());
      await runCase({ store: openStore(), namespace, openStore, seed });
    },
  }));
}
