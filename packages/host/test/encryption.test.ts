import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createPluginHost } from '../src/index.js';
import { createSqliteStore, rotateEncryptionKey, withEncryption } from '../src/store/index.js';
import { createHostFixture, createToolPlugin, getToolContent } from './fixture.js';
import { findFilesContaining } from './released-home/index.js';

const OLD_KEY = '1'.repeat(64);
const NEW_KEY = '2'.repeat(64);
const BOTH_KEYS = `${NEW_KEY},${OLD_KEY}`;
const WRONG_KEY_ERROR = { code: 'wrong-encryption-key' };

function createDatabase() {
  const database = createSqliteStore({ path: ':memory:' });
  return { database, open: (encryptionKey) => withEncryption(database, { encryptionKey }) };
}

const putSecret = (store, key, value) => store.commit({ writes: [{ collection: 'secrets', key, value }] });

describe('an encrypted store', () => {
  it('returns JSON and bytes through every read, and stores only ciphertext', async () => {
    const { database, open } = createDatabase();
    const store = open(OLD_KEY);
    const entries = [
      { key: 'a', value: { token: 'plain-value' } },
      { key: 'b', value: new TextEncoder().encode('plain-value') },
      { key: 'c', value: null },
    ];
    await store.commit({ writes: entries.map((entry) => ({ collection: 'secrets/app', ...entry })) });
    expect(await store.list('secrets/app')).toMatchObject(entries);
    expect((await store.changes('secrets/app', 0)).entries).toMatchObject(entries);
    for (const { value } of await database.list('secrets/app'))
      expect(Buffer.from(value).includes('plain-value')).toBe(false);
    const checks = [{ collection: 'secrets/app', key: 'a', revision: 0 }];
    expect(await store.commit({ checks, clear: ['secrets/app'] })).toBeUndefined();
  });

  it.each([
    ['moved to another key', 'secrets', 'b', (value) => value],
    ['moved to another collection', 'secrets/app', 'a', (value) => value],
    ['modified', 'secrets', 'a', (value) => value.with(-1, value.at(-1) ^ 1)],
    ['truncated', 'secrets', 'a', (value) => value.subarray(0, 30)],
    ['replaced by plaintext', 'secrets', 'a', () => 'value'],
  ])('reports a value that was %s as corrupt', async (_, collection, key, change) => {
    const { database, open } = createDatabase();
    await putSecret(open(OLD_KEY), 'a', 'value');
    await database.commit({ writes: [{ collection, key, value: change(await database.get('secrets', 'a')) }] });
    await expect(open(OLD_KEY).get(collection, key)).rejects.toMatchObject({ code: 'store-damaged' });
  });

  it('rejects the secrets of running hosts whose key it no longer has', async () => {
    const { open } = createDatabase();
    const keyless = open(undefined);
    await putSecret(keyless, 'a', 1);
    const outdated = open(OLD_KEY);
    await putSecret(outdated, 'b', 2);
    await expect(putSecret(keyless, 'c', 3)).rejects.toMatchObject(WRONG_KEY_ERROR);
    await expect(keyless.get('secrets', 'a')).rejects.toMatchObject(WRONG_KEY_ERROR);
    await rotateEncryptionKey(open(BOTH_KEYS));
    await expect(putSecret(outdated, 'c', 3)).rejects.toMatchObject(WRONG_KEY_ERROR);
    expect(await open(NEW_KEY).list('secrets')).toMatchObject([{ value: 1 }, { value: 2 }]);
  });

  it('keeps its key until the rotation, and loses no update during it', async () => {
    const { open } = createDatabase();
    await putSecret(open(OLD_KEY), 'count', 0);
    const replica = open(BOTH_KEYS);
    for (let index = 0; index < 20; index++) await putSecret(replica, `a${index}`, index);
    expect(await open(OLD_KEY).get('secrets', 'a1')).toBe(1);
    const updates = Array.from({ length: 100 }, () => replica.update('secrets', 'count', (count) => count + 1));
    await Promise.all([rotateEncryptionKey(open(BOTH_KEYS)), ...updates]);
    expect(await open(NEW_KEY).list('secrets')).toHaveLength(21);
    expect(await open(NEW_KEY).get('secrets', 'count')).toBe(100);
  });
});

describe('a host', () => {
  const createFixture = () =>
    createHostFixture({
      a: createToolPlugin(
        'acme.one',
        { env: 'return Object.keys(process.env).filter((name) => name.includes("ENCRYPTION"));' },
        { secrets: [{ key: 'token', label: 'Token' }] },
      ),
    });

  it('leaves no plaintext of current or earlier secrets when it is first given a key', async () => {
    const fixture = createFixture();
    const keyless = await fixture.host({ start: 'lazy' });
    for (let index = 0; index < 60; index++)
      await putSecret(keyless.store, `b${index % 40}`, { a: { value: 'plain-value'.repeat(index * 20) } });
    await keyless.setSecret('acme.one', 'token', 'plain-value');
    expect(findFilesContaining(fixture.path('home'), ['plain-value'])).toContain('store/store.db-wal');
    const host = await fixture.host({ start: 'lazy', encryptionKey: OLD_KEY });
    expect(host.record('acme.one').secrets).toMatchObject([{ set: true }]);
    expect(findFilesContaining(fixture.path('home'), ['plain-value'])).toEqual([]);
  });

  it.each([NEW_KEY, undefined])('with the key %s does not load, and changes nothing', async (encryptionKey) => {
    const fixture = createFixture();
    const { store } = await fixture.host({ start: 'lazy', encryptionKey: OLD_KEY });
    const readRevision = async () => store.revision(await store.collections());
    const revision = await readRevision();
    await using host = createPluginHost({ ...fixture.options, encryptionKey, log() {} });
    await expect(host.load()).rejects.toMatchObject(WRONG_KEY_ERROR);
    await expect(host.setSecret('acme.one', 'token', 'plain-value')).rejects.toMatchObject(WRONG_KEY_ERROR);
    await expect(host.disable('acme.one')).rejects.toMatchObject(WRONG_KEY_ERROR);
    expect(await readRevision()).toBe(revision);
  });

  it('takes its key from the environment, and passes it to no plugin, even a trusted one', async () => {
    vi.stubEnv('DEV3D_ENCRYPTION_KEY', OLD_KEY);
    onTestFinished(() => void vi.unstubAllEnvs());
    const fixture = createFixture();
    const host = await fixture.host({ grants: { 'acme.one': { trust: true, env: ['DEV3D_ENCRYPTION_KEY'] } } });
    expect(await getToolContent(host, 'acme_one_env')).toBe('[]');
    expect(process.env.DEV3D_ENCRYPTION_KEY).toBe(OLD_KEY);
    await putSecret(host.store, 'a', {});
    expect(await (await fixture.host({ start: 'lazy' })).store.get('secrets', 'a')).toEqual({});
    await expect(fixture.host({ encryptionKey: NEW_KEY })).rejects.toMatchObject(WRONG_KEY_ERROR);
  });

  it("does not encrypt twice through another host's store", async () => {
    const store = createDatabase().open(OLD_KEY);
    await putSecret(createPluginHost({ store: { ...store }, encryptionKey: OLD_KEY }).store, 'a', 1);
    expect(await store.get('secrets', 'a')).toBe(1);
  });

  it.each(['', 'abc', `${OLD_KEY}0`, `${OLD_KEY},`, 'g'.repeat(64), Buffer.alloc(32)])(
    'rejects the malformed key %j',
    (encryptionKey) => {
      const error = { code: 'invalid-option', message: expect.not.stringContaining(OLD_KEY) };
      expect(() => createPluginHost({ encryptionKey })).toThrow(expect.objectContaining(error));
    },
  );

  it('requires a key for a shared store', () => {
    const store = { ...createDatabase().database, isShared: true };
    expect(() => createPluginHost({ store })).toThrow(expect.objectContaining(WRONG_KEY_ERROR));
  });
});
