import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { createPluginHost } from '@dev3d/host';
import { createSqliteStore } from '@dev3d/host/store';
import { createPostgresStore } from '@dev3d/store-postgres';

const PLUGIN_COUNT = 50;
const ENCRYPTION_KEY = '0'.repeat(64);

function createReplica(location, options) {
  const store = location.url ? createPostgresStore(location) : createSqliteStore(location);
  return { store, host: createPluginHost({ store, encryptionKey: ENCRYPTION_KEY, ...options }) };
}

async function printFirstResult({ location, options }) {
  const { store, host } = createReplica(location, options);
  const { content } = await host.callTool(`bench_p${PLUGIN_COUNT - 1}_echo`, {});
  console.log(JSON.stringify({ content, ms: performance.now() }));
  await host.close();
  await store.close();
}

async function runBenchmark() {
  const { createPluginFiles, node, writeFiles } = await import('./harness.mjs');
  const { interleave } = await import('./measure.mjs');
  const { report } = await import('./report.mjs');
  const { createScratchDirectory } = await import('./scratch.mjs');
  const url = process.env.DEV3D_TEST_POSTGRES;
  const location = url ? { url, namespace: randomUUID() } : { path: join(createScratchDirectory(), 'store.db') };
  const workspaceRoot = createScratchDirectory();
  const { store, host } = createReplica(location, { home: createScratchDirectory(), workspaceRoot });
  for (let index = 0; index < PLUGIN_COUNT; index++) {
    const directory = createScratchDirectory();
    writeFiles(directory, createPluginFiles(`bench.p${index}`, { body: `tool('echo', () => ${index});` }));
    await host.install(directory);
  }
  await host.close();

  const rows = [];
  for (const start of ['eager', 'lazy']) {
    const measure = async () => {
      const options = { home: createScratchDirectory(), workspaceRoot, start };
      const { content, ms } = JSON.parse(await node([import.meta.filename, JSON.stringify({ location, options })]));
      assert.equal(content, String(PLUGIN_COUNT - 1));
      return ms;
    };
    const figures = await interleave({ dev3d: measure }, { rounds: 3, warmUp: 0 });
    rows.push({ name: `First result, start: '${start}'`, unit: 'ms', figures, target: { atMost: 1_000 } });
  }
  await store.commit({ clear: await store.collections() });
  await store.close();
  report(`A new replica with ${PLUGIN_COUNT} installed plugins`, rows, [
    `From the start of a Node process with an empty home, to the last plugin's result. The store is ${url ? 'PostgreSQL' : 'SQLite; DEV3D_TEST_POSTGRES selects PostgreSQL'}.`,
  ]);
}

const [replicaArguments] = process.argv.slice(2);
await (replicaArguments ? printFirstResult(JSON.parse(replicaArguments)) : runBenchmark());
