import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempDisposableSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { createHomeStore } from '../src/store/home-store.js';
import { rotateEncryptionKey } from '../src/store/index.js';
import {
  createReleasedFixture,
  findFilesContaining,
  RELEASED_CREDENTIALS,
  RELEASED_DOCUMENTS,
} from './released-home/index.js';

const OLD_KEY = '1'.repeat(64);
const NEW_KEY = '2'.repeat(64);
let script;

beforeAll(async () => {
  const directory = mkdtempDisposableSync(join(tmpdir(), 'dev3d-test-'));
  script = join(directory.path, 'store-process.cjs');
  const { build } = createRequire(join(import.meta.dirname, '../../bundle/package.json'))('esbuild');
  await build({
    entryPoints: [join(import.meta.dirname, 'store-process.ts')],
    outfile: script,
    bundle: true,
    platform: 'node',
  });
  return () => directory.remove();
});

async function runProcess(fixture, action, encryptionKey, killAtStep = 0) {
  const child = spawn(process.execPath, [script, fixture.path('home/store'), action, String(killAtStep)], {
    env: { DEV3D_ENCRYPTION_KEY: encryptionKey },
    stdio: 'inherit',
  });
  const [status, signal] = await once(child, 'close');
  return signal ?? status;
}

async function useStore(fixture, encryptionKey, action) {
  const store = createHomeStore({ storeDir: fixture.path('home/store') }, { encryptionKey });
  try {
    await action(store);
  } finally {
    await store.close();
  }
}

const expectReleasedDocuments = (fixture, encryptionKey) =>
  useStore(fixture, encryptionKey, async (store) => {
    for (const [collection, key, value] of RELEASED_DOCUMENTS) expect(await store.get(collection, key)).toEqual(value);
    // While the database is open, because closing it deletes the WAL.
    if (encryptionKey) expect(findFilesContaining(fixture.path('home/store'), RELEASED_CREDENTIALS)).toEqual([]);
  });

/** Calls `runUntilStep` with 1, 2 and so on until it is no longer killed, and returns the number of kills. */
async function killAtEachStep(runUntilStep) {
  for (let step = 1; ; step++) {
    const result = await runUntilStep(step);
    if (result === 'SIGKILL') continue;
    expect(result).toBe(0);
    return step - 1;
  }
}

it('finishes a migration that was killed at any step', { timeout: 180_000 }, async () => {
  const killCount = await killAtEachStep(async (step) => {
    const fixture = createReleasedFixture();
    const result = await runProcess(fixture, 'open', OLD_KEY, step);
    await expectReleasedDocuments(fixture, OLD_KEY);
    expect(readdirSync(fixture.path('home/store')).filter((name) => !name.startsWith('store.db'))).toEqual([
      'installs',
    ]);
    return result;
  });
  expect(killCount).toBeGreaterThan(2 * RELEASED_DOCUMENTS.length);
});

it('finishes a first encryption that was killed at any step', async () => {
  const killCount = await killAtEachStep(async (step) => {
    const fixture = createReleasedFixture();
    await expectReleasedDocuments(fixture, undefined);
    const result = await runProcess(fixture, 'open', OLD_KEY, step);
    await expectReleasedDocuments(fixture, OLD_KEY);
    return result;
  });
  expect(killCount).toBeGreaterThan(5);
});

it('finishes a key rotation that was killed at any step', async () => {
  const bothKeys = `${NEW_KEY},${OLD_KEY}`;
  const killCount = await killAtEachStep(async (step) => {
    const fixture = createReleasedFixture();
    await expectReleasedDocuments(fixture, OLD_KEY);
    const result = await runProcess(fixture, 'rotate', bothKeys, step);
    await expectReleasedDocuments(fixture, bothKeys);
    await useStore(fixture, bothKeys, rotateEncryptionKey);
    await expectReleasedDocuments(fixture, NEW_KEY);
    return result;
  });
  expect(killCount).toBeGreaterThan(5);
});

it('loses no write of processes that migrate one home at once', { repeats: 4 }, async () => {
  const fixture = createReleasedFixture();
  // Enough files for several batches, so that the processes overlap.
  const documents = Array.from({ length: 450 }, (_, value) => [`${value}.json`, JSON.stringify({ version: 1, value })]);
  fixture.write('home/store/numbers', Object.fromEntries(documents));
  expect(await Promise.all([1, 2, 3].map(() => runProcess(fixture, 'increment', OLD_KEY)))).toEqual([0, 0, 0]);
  await useStore(fixture, OLD_KEY, async (store) => {
    expect(await store.get('Invoices/2026', 'Nº 1/ü')).toEqual({ total: 15.5 });
    expect(await store.keys('numbers')).toHaveLength(documents.length);
  });
});

it.skipIf(process.platform === 'win32').each([
  { isMigrated: false, encryptionKey: '' },
  { isMigrated: false, encryptionKey: OLD_KEY },
  { isMigrated: true, encryptionKey: '' },
  { isMigrated: true, encryptionKey: OLD_KEY },
])('reads a home without write permission, and rejects writes: %j', async ({ isMigrated, encryptionKey }) => {
  const fixture = createReleasedFixture();
  if (isMigrated) await expectReleasedDocuments(fixture, undefined);
  const paths = ['', ...readdirSync(fixture.path(), { recursive: true })].map((name) => fixture.path(name));
  for (const path of paths) chmodSync(path, 0o555);
  const result = await runProcess(fixture, 'readOnly', encryptionKey);
  for (const path of paths) chmodSync(path, 0o755);
  expect(result).toBe(0);
});
