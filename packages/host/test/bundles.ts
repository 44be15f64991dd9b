import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from '@dev3d/bundle';
import { onTestFinished } from 'vitest';
import { createSqliteStore } from '../src/store/index.js';
import { createHostFixture, createToolPlugin } from './fixture.js';

/** Creates a plugin whose `version` tool returns its version. */
export const createNotesPlugin = (version, { tools = {}, ...manifest } = {}) =>
  createToolPlugin('acme.notes', { version: `return '${version}';`, ...tools }, { version, ...manifest });

export const createBrokenNotesPlugin = (version) =>
  createNotesPlugin(version, { setup: 'throw new Error("no notebook");' });

export async function packPlugin(files, options = {}) {
  const fixture = createHostFixture({ plugin: files });
  return (await pack(fixture.path('plugins/plugin'), options)).bytes;
}

/** Starts a host and installs `versions` in order. */
export async function startHostWithInstall(versions, options = {}) {
  const fixture = createHostFixture();
  const host = await fixture.host(options);
  for (const files of versions) await host.install(await packPlugin(files));
  return { fixture, host };
}

/** Starts `count` hosts that have their own homes and share only a store. */
export async function startReplicas(count, options = {}) {
  // Registered first, so that it runs after the hosts have closed.
  onTestFinished(() => store.close());
  const fixture = createHostFixture();
  const store = { ...createSqliteStore({ path: fixture.path('shared.db') }), isShared: true };
  let homeCount = 0;
  const defaults = { store, encryptionKey: 'ab'.repeat(32), localData: 'cache', ...options };
  const startReplica = (overrides) =>
    fixture.host({ ...defaults, home: fixture.path(`home-${homeCount++}`), ...overrides });
  const replicas = [];
  while (replicas.length < count) replicas.push(await startReplica());
  return { fixture, store, replicas, startReplica };
}

/** Lists the directories of all installed versions, including unused ones. */
export function listVersionDirectories(fixture) {
  const root = fixture.path('home/installed/.versions');
  const owners = readdirSync(root).filter((name) => name !== 'leases');
  return owners.flatMap((owner) => readdirSync(join(root, owner)).map((name) => join(root, owner, name)));
}
