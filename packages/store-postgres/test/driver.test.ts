import { writeFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { createHostFixture } from '../../host/test/fixture.js';
import { createPostgresStore } from '../src/index.js';
import { runSql, startPostgresServer } from './postgres-server.js';
import { startTcpProxy } from './tcp-proxy.js';

const server = await startPostgresServer();
afterAll(() => server.close());

function openStore(url, options = {}) {
  const store = createPostgresStore({ url, ...options });
  onTestFinished(() => store.close());
  return store;
}

async function subscribe(store) {
  const received = [];
  onTestFinished(store.subscribe((collection) => received.push(collection)));
  await expect.poll(() => received).toEqual([undefined]);
  received.length = 0;
  return received;
}

const writeValue = (store, value) => store.commit({ writes: [{ collection: 'notes', key: 'key', value }] });
const UNAVAILABLE = { code: 'store-unavailable' };

describe('the schema', () => {
  it('is created once when replicas start together', async () => {
    const url = await server.createDatabase();
    const stores = Array.from({ length: 12 }, (_, index) => openStore(`${url}?application_name=replica${index}`));
    await Promise.all(stores.map((store) => store.update('counters', 'count', (count = 0) => count + 1)));
    expect(await stores[0].get('counters', 'count')).toBe(12);
  });

  it('is left unchanged if it is newer', async () => {
    const url = await server.createDatabase();
    const store = openStore(url);
    await writeValue(store, 1);
    await store.close();
    await runSql(url, 'INSERT INTO dev3d_migrations VALUES (99)');
    await expect(writeValue(store, 2)).rejects.toThrow(/schema version 99.*Upgrade dev3d/);
    expect(await runSql(url, 'SELECT json FROM dev3d_documents')).toEqual([{ json: '1' }]);
  });

  it('is not created in a database whose encoding cannot store every key', async () => {
    const store = openStore(await server.createDatabase("ENCODING 'LATIN1'"));
    await expect(writeValue(store, 1)).rejects.toMatchObject({ code: 'invalid-option' });
  });
});

describe('errors', () => {
  it.each([
    'mysql://user:hunter2@127.0.0.1/db',
    'postgres:user:hunter2',
    'postgres://user:hunter2@127.0.0.1:port/db',
    'postgres://user:12/hunter2@127.0.0.1/db',
    'postgres://user:12?hunter2@127.0.0.1/db',
    'postgres://user:12#hunter2@127.0.0.1/db',
  ])('reject %s without its password', (url) => {
    expect(() => createPostgresStore({ url })).toThrow(
      expect.objectContaining({ code: 'invalid-option', message: expect.not.stringContaining('hunter2') }),
    );
  });

  it.each(['missing', 'postgres?sslmode=verify-full', 'missing?password=hunter2'])(
    'name the server, and not the password, for %s',
    async (path) => {
      const store = openStore(`postgres://dev3d:hunter2@127.0.0.1:${server.port}/${path}`);
      const error = await store.get('notes', 'key').catch((error) => error);
      expect(error).toMatchObject({ ...UNAVAILABLE, message: expect.stringContaining(`127.0.0.1:${server.port}`) });
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain('hunter2');
    },
  );

  it('report a read-only database as unwritable', async () => {
    const url = await server.createDatabase();
    await writeValue(openStore(url), 1);
    const standby = openStore(`${url}?options=-cdefault_transaction_read_only%3Don`);
    await expect(writeValue(standby, 2)).rejects.toMatchObject({ code: 'store-unwritable' });
    expect(await standby.get('notes', 'key')).toBe(1);
  });
});

describe('connections', () => {
  it('are shared by the stores of one URL, and carry one request for a read or a commit', async () => {
    const proxy = await startTcpProxy(server.url);
    const stores = Array.from({ length: 20 }, (_, index) => openStore(proxy.url, { namespace: `tenant-${index}` }));
    await subscribe(stores[0]);
    for (const store of stores) onTestFinished(store.subscribe(() => {}));
    await stores[0].get('notes', 'key');
    proxy.requests.length = 0;
    for (const store of stores) {
      await writeValue(store, 1);
      await store.get('notes', 'key');
    }
    expect(proxy.connectionCount).toBe(2);
    expect(proxy.requests.filter((request) => !request.includes('SELECT 1'))).toHaveLength(40);
  });

  it('fail while a certificate file is missing, and then recover', async () => {
    const path = createHostFixture().path('ca.pem');
    const store = openStore(`${server.url}?sslmode=disable&sslrootcert=${path}`);
    const received = [];
    onTestFinished(store.subscribe((collection) => received.push(collection)));
    await expect(store.keys('none')).rejects.toMatchObject({ ...UNAVAILABLE, message: expect.stringContaining(path) });
    writeFileSync(path, '');
    expect(await store.keys('none')).toEqual([]);
    await expect.poll(() => received).toEqual([undefined]);
  });

  it('retry a read that loses its response, and never a commit', async () => {
    const proxy = await startTcpProxy(await server.createDatabase());
    const store = openStore(proxy.url);
    await writeValue(store, 1);
    proxy.cutAfterRequest('default:notes');
    await expect(writeValue(store, 2)).rejects.toMatchObject(UNAVAILABLE);
    proxy.cutAfterRequest('default:notes');
    await expect.poll(() => store.getEntry('notes', 'key')).toEqual({ key: 'key', value: 2, revision: 2 });
    proxy.cutAfterRequest('default:notes');
    expect(await store.get('notes', 'key')).toBe(2);
  });

  it('recover from a crash of the server, which loses no commit even with synchronous_commit off', async () => {
    const store = openStore(`${await server.createDatabase()}?options=-csynchronous_commit%3Doff`);
    const received = await subscribe(store);
    await writeValue(store, 1);
    await server.stop('immediate');
    try {
      await expect(store.get('notes', 'key')).rejects.toMatchObject(UNAVAILABLE);
    } finally {
      await server.start();
    }
    await expect.poll(() => received).toContain(undefined);
    expect(await store.get('notes', 'key')).toBe(1);
  });

  it('fail all waiting queries after one timeout, and resynchronize, when they are half-open', async () => {
    const proxy = await startTcpProxy(await server.createDatabase());
    const store = openStore(proxy.url, { timeoutMs: 1_000 });
    await expect.poll(() => store.keys('notes')).toEqual([]);
    const received = await subscribe(store);
    proxy.startPartition();
    const results = await Promise.allSettled(Array.from({ length: 500 }, () => store.get('notes', 'key')));
    expect(new Set(results.map(({ reason }) => reason?.code))).toEqual(new Set(['store-unavailable']));
    await expect(writeValue(store, 1)).rejects.toMatchObject(UNAVAILABLE);
    expect(proxy.connectionCount).toBeLessThan(30);

    proxy.endPartition();
    await expect.poll(() => received).toContain(undefined);
    await expect.poll(() => writeValue(store, 2)).toBeDefined();
    await expect.poll(() => received).toContain('notes');
  });
});
