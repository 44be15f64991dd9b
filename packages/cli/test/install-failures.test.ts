import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPluginHost } from '@dev3d/host';
import { describe, expect, it } from 'vitest';
import { packPlugin, createNotesPlugin, listVersionDirectories } from '../../host/test/bundles.js';
import { shouldTestWith } from '../../host/test/prerequisites.js';
import { LEASE_COLLECTIONS } from '../../host/src/store/lease.js';
import { BINARY, createCliFixture } from './fixture.js';

/** Migrates a file and the state to `patch`, and fails to start on those of a later patch. */
const createMigrationSource = (patch) => `const file = api.dataDir + '/schema';
  const schemas = [api.state.get('schema'), fs.existsSync(file) && fs.readFileSync(file, 'utf8')];
  if (schemas.some((schema) => schema > ${patch})) throw new Error('The data is newer.');
  fs.writeFileSync(file, '${patch}');
  api.state.set('schema', ${patch});`;

/** Its tool `whole` returns its version only if its last file exists. */
async function writeRelease(fixture, patch, extra = {}, setup = '') {
  const version = `1.0.${patch}`;
  const readLastFileSource = "return fs.readFileSync(new URL('z-last.txt', import.meta.url), 'utf8');";
  const files = {
    ...createNotesPlugin(version, { top: "import fs from 'node:fs';", setup, tools: { whole: readLastFileSource } }),
    'z-last.txt': version,
  };
  writeFileSync(fixture.path(`${version}.tgz`), await packPlugin({ ...files, ...extra }));
  return fixture.path(`${version}.tgz`);
}

const createHost = ({ path }) =>
  createPluginHost({ home: path('home'), pluginsDir: path('plugins'), workspaceRoot: path('work'), log() {} });

async function getActiveVersion(fixture) {
  await using host = createHost(fixture);
  // Spares the next install the wait for a killed installer's lease.
  await host.store.commit({ clear: [...LEASE_COLLECTIONS] });
  const { content } = await host.callTool('acme_notes_whole');
  expect(host.records()).toMatchObject([{ status: 'loaded', manifest: { version: content } }]);
  return content;
}

/** Installs three versions in sequence, so that each further upgrade also prunes one. */
async function createUpgradedFixture() {
  const fixture = createCliFixture();
  for (const patch of [0, 1, 2]) await fixture.run('install', await writeRelease(fixture, patch), '--yes');
  return fixture;
}

describe('an installer that is killed', { timeout: 300_000 }, () => {
  it('at any step leaves the old or the new version intact, with data that it can use', async () => {
    const fixture = await createUpgradedFixture();
    const writeMigratingRelease = (patch) => writeRelease(fixture, patch, {}, createMigrationSource(patch));
    const outcomes = new Set();
    let before = '1.0.100';
    await fixture.run('install', await writeMigratingRelease(100));
    for (let step = 1; !outcomes.has('finished'); step++) {
      const args = [
        '--require',
        join(import.meta.dirname, 'kill-at-step.cjs'),
        BINARY,
        'install',
        await writeMigratingRelease(100 + 2 * step),
      ];
      const { status } = await fixture.startProgram(process.execPath, args, { KILL_AT_STEP: String(step) }).ended;
      const activeVersion = await getActiveVersion(fixture);
      expect([before, `1.0.${100 + 2 * step}`]).toContain(activeVersion);
      outcomes.add(status === 0 ? 'finished' : activeVersion === before ? 'old' : 'new');
      // The next install cleans up, so that every round has the same steps.
      await using host = createHost(fixture);
      before = (await host.install(await writeMigratingRelease(101 + 2 * step))).manifest.version;
      expect(listVersionDirectories(fixture)).toHaveLength(2);
    }
    expect([...outcomes]).toEqual(['old', 'new', 'finished']);
  });

  it('at a random time leaves one version intact, and fails no call of a running host', async () => {
    const fixture = await createUpgradedFixture();
    const startTime = Date.now();
    await fixture.run('install', await writeRelease(fixture, 3));
    const installDurationMs = Date.now() - startTime;
    await using running = createHost(fixture);
    for (let round = 10, seed = 7; round < 22; round++) {
      const before = await getActiveVersion(fixture);
      const { child, ended } = fixture.start('install', await writeRelease(fixture, round));
      seed = (seed * 48_271) % 2_147_483_647;
      await sleep((seed % 1000) * (installDurationMs / 900));
      child.kill('SIGKILL');
      await ended;
      expect([before, `1.0.${round}`]).toContain(await getActiveVersion(fixture));
      expect(await running.callTool('acme_notes_whole')).toMatchObject({ ok: true });
    }
    expect((await fixture.run('rollback', 'acme.notes')).status).toBe(0);
  });
});

it('supports concurrent installers', async () => {
  const fixture = createCliFixture();
  const files = await Promise.all([0, 1, 2, 3, 4].map((patch) => writeRelease(fixture, patch)));
  const results = await Promise.all(files.map((file) => fixture.run('install', file, '--yes')));
  expect(results.map(({ status, stderr }) => (status === 0 ? 0 : stderr))).toEqual([0, 0, 0, 0, 0]);
  const finalVersion = await getActiveVersion(fixture);
  await fixture.run('rollback', 'acme.notes');
  expect(await getActiveVersion(fixture)).not.toBe(finalVersion);
  expect(listVersionDirectories(fixture)).toHaveLength(2);
});

describe.runIf(shouldTestWith('unshare', ['-rm', 'true']))('on a separate file system (needs unshare)', () => {
  /** Runs a script in a mount namespace that ends with it. */
  async function runInMountNamespace(fixture, script) {
    const env = { NODE: process.execPath, BINARY, DEV3D_SANDBOX: 'none' };
    const source = `dev3d() { "$NODE" "$BINARY" "$@" 2>&1; }\n${script}`;
    return (await fixture.startProgram('unshare', ['-rm', 'sh', '-c', source], env).ended).stdout;
  }

  it('reports that the disk is full, and keeps the old version', async () => {
    const fixture = createCliFixture();
    mkdirSync(fixture.path('home'));
    const large = await writeRelease(fixture, 1, { 'large.bin': randomBytes(4 * 2 ** 20) });
    const output = await runInMountNamespace(
      fixture,
      `mount -t tmpfs -o size=2m tmpfs "$DEV3D_HOME"
      dev3d install '${await writeRelease(fixture, 0)}' --yes > /dev/null
      dev3d install '${large}'; dev3d call acme_notes_whole
      cat /dev/zero > "$DEV3D_HOME/filler"
      dev3d install '${await writeRelease(fixture, 2)}'; dev3d call acme_notes_whole`,
    );
    expect(output).toMatch(/^(error: Nothing was changed: ENOSPC.*The disk is full.*\n1\.0\.0\n){2}$/);
  });

  it('serves from an install directory that is read-only, and reports why it cannot install', async () => {
    const fixture = await createUpgradedFixture();
    const output = await runInMountNamespace(
      fixture,
      `mount --bind -o ro "$DEV3D_HOME/installed" "$DEV3D_HOME/installed"
      dev3d call acme_notes_whole; dev3d install '${await writeRelease(fixture, 3)}'`,
    );
    expect(output).toMatch(/^1\.0\.2\nerror: Nothing was changed: EROFS.*The directory is read-only.*\n$/);
    expect(readdirSync(fixture.path('home/installed/.versions/leases'))).toEqual([]);
  });
});
