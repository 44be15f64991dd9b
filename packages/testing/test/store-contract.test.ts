import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSqliteStore } from '@dev3d/host/store';
import { afterAll, describe, expect, it } from 'vitest';
import { createStoreContract } from '../src/store/index.js';

const directory = mkdtempSync(join(tmpdir(), 'dev3d-contract-'));
afterAll(() => rmSync(directory, { recursive: true, force: true }));
const path = join(directory, 'store.db');
const openStore = (namespace) => createSqliteStore({ path, namespace });

describe('the SQLite store', () => {
  const source = `import { createSqliteStore } from '${new URL('../../host/dist/store.js', import.meta.url)}';
    export default (namespace) => createSqliteStore({ path: ${JSON.stringify(path)}, namespace });`;
  const storeModuleUrl = `data:text/javascript,${encodeURIComponent(source)}`;
  for (const { name, run } of createStoreContract({ openStore, storeModuleUrl }))
    it(name, () => expect(run()).resolves.toBeUndefined());
});

it('rejects a store that ignores checks', async () => {
  const openFaultyStore = (namespace) => {
    const store = openStore(namespace);
    return { ...store, commit: (transaction) => store.commit({ ...transaction, checks: [] }) };
  };
  const { run } = createStoreContract({ openStore: openFaultyStore }).find(({ name }) => name.includes('model'));
  await expect(run()).rejects.toThrow(/differs from the model at step \d+ of seed 1/);
});
