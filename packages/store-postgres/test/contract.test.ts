import { createStoreContract } from '@dev3d/testing/store';
import { afterAll, expect, it } from 'vitest';
import { createPostgresStore } from '../src/index.js';
import { runSql, startPostgresServer } from './postgres-server.js';

const server = await startPostgresServer();
afterAll(() => server.close());
// The driver must depend on neither the database's collation nor its isolation level.
const url = await server.createDatabase("LOCALE_PROVIDER icu ICU_LOCALE 'en-US'");
await runSql(url, "ALTER ROLE dev3d SET default_transaction_isolation = 'repeatable read'");

const source = `import { createPostgresStore } from '${new URL('../dist/index.js', import.meta.url)}';
  export default (namespace) => createPostgresStore({ url: '${url}', namespace });`;
const tests = createStoreContract({
  openStore: (namespace) => createPostgresStore({ url, namespace }),
  storeModuleUrl: `data:text/javascript,${encodeURIComponent(source)}`,
});
for (const { name, run } of tests) it(name, () => expect(run()).resolves.toBeUndefined());
