import { describe, expect, it, vi } from 'vitest';
import { createSqliteStore } from '../src/store/index.js';
import { prepareStateDeletion, prepareStateRestore, prepareStateSnapshot } from '../src/store/state/snapshots.js';
import { createApiPlugin, evaluateInPlugin, captureRejection, RUNTIMES } from './api-plugins.js';
import { createCodePlugin, createHostFixture, createToolPlugin } from './fixture.js';

const ID = 'acme.one';
const LIST_ENTRIES = 'return api.state.keys().sort().map((key) => [key, api.state.get(key)])';
const createMemoryStore = () => createSqliteStore({ path: ':memory:' });

describe.each(RUNTIMES)('JSON state in the %s runtime', (isolation) => {
  it('is available at activation after a restart, is copied on access, and includes writes from deactivate', async () => {
    const source = `let state;
      export function activate(api) {
        ({ state } = api);
        api.log('info', JSON.stringify(state.keys().map((key) => [key, state.get(key)])));
        const list = [1];
        state.set('__proto__', list);
        list.push(2);
        state.get('__proto__').push(3);
        state.set('gone', 1);
        state.set('gone', undefined);
        state.set('none', null);
      }
      export const deactivate = () => state.set('last', 'words');`;
    const fixture = createHostFixture({ one: createCodePlugin(ID, source, { permissions: [] }) });
    await (await fixture.host({ isolation })).close();
    await fixture.host({ isolation });
    expect(fixture.logText()).toContain('[["__proto__",[1]],["none",null],["last","words"]]');
  });

  it('reaches the new version from a call that finishes on the old one', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID) });
    const host = await fixture.host({ isolation });
    const oldVersionCall = evaluateInPlugin(
      host,
      ID,
      `while (!api.state.get('new')) await new Promise((r) => setTimeout(r, 5)); api.state.set('old', 1);`,
    );
    await host.reload(ID);
    await evaluateInPlugin(host, ID, `api.state.set('new', 2)`);
    await oldVersionCall;
    expect(await evaluateInPlugin(host, ID, LIST_ENTRIES)).toEqual([
      ['new', 2],
      ['old', 1],
    ]);
  });

  it('stores 3,000 keys in one commit, and then reads and writes one without loading the others', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID) });
    const store = createMemoryStore();
    const host = await fixture.host({ isolation, store });
    const commit = vi.spyOn(store, 'commit');
    await evaluateInPlugin(
      host,
      ID,
      `for (let n = 0; n < 9000; n++) { api.state.set('k' + (n % 3000), n); await null; }`,
    );
    expect(commit).toHaveBeenCalledOnce();

    const changes = vi.spyOn(store, 'changes');
    const reader = isolation === 'inline' ? host : await fixture.host({ isolation, store });
    expect(await evaluateInPlugin(reader, ID, `api.state.set('k1', 1); return api.state.get('k7')`)).toBe(6007);
    expect(changes.mock.settledResults.flatMap(({ value }) => value.entries)).toEqual([]);
    expect(commit.mock.lastCall[0].writes.length).toBeLessThanOrEqual(2);
  });

  it('fails a call whose commit fails, discards its writes, and serves calls that use no state', async () => {
    const fixture = createHostFixture({
      one: createApiPlugin(
        ID,
        `api.state.set('k', 1); api.commands.register({ name: 'save', run: () => (api.state.set('k', 3), 'saved') });`,
      ),
    });
    const store = createMemoryStore();
    const host = await fixture.host({ isolation, store });
    for (const method of ['commit', 'getEntry', 'changes', 'list'])
      vi.spyOn(store, method).mockRejectedValue(new Error('disk is full'));
    const [writer, stateless] = await Promise.all(
      [`api.state.set('k', 2); return 'saved'`, `return 'plain'`].map((code) =>
        host.callTool('acme_one_run', { code }),
      ),
    );
    expect(writer).toMatchObject({
      ok: false,
      fault: 'state-unavailable',
      content: expect.stringContaining('disk is full'),
    });
    expect(stateless).toMatchObject({ ok: true, content: 'plain' });
    expect(await host.runCommand('save', '')).toMatchObject({ ok: false, fault: 'state-unavailable' });
    expect(await host.callTool('acme_one_run', { code: `return api.state.get('k')` })).toMatchObject({ ok: false });
    vi.restoreAllMocks();
    expect(await evaluateInPlugin(host, ID, LIST_ENTRIES)).toEqual([['k', 1]]);
  });

  it('makes no query for a tool that uses no state, once it is warm', async () => {
    const store = createMemoryStore();
    const plugin = createToolPlugin(ID, { plain: 'return 1', count: `return api.state.update('n', (n = 0) => n + 1)` });
    const host = await createHostFixture({ one: plugin }).host({ isolation, store });
    for (let index = 0; index < 100; index++) await host.callTool('acme_one_plain', {});
    await host.callTool('acme_one_count', {});
    const spies = ['commit', 'getEntry', 'changes', 'list'].map((method) => vi.spyOn(store, method));
    expect(await host.callTool('acme_one_plain', {})).toMatchObject({ ok: true });
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  it('never returns a stale value from a tool that rarely reads state', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID) });
    const [reader, writer] = [await fixture.host({ isolation }), await fixture.host({ isolation })];
    for (let index = 0; index < 100; index++) await evaluateInPlugin(reader, ID, '');
    await evaluateInPlugin(writer, ID, `api.state.set('k', 'new')`);
    const read = () => reader.callTool('acme_one_run', { code: `return api.state.get('k')` });
    expect(await read()).toMatchObject(isolation === 'inline' ? { fault: 'state-conflict' } : { content: 'new' });
    expect(await read()).toMatchObject({ content: 'new' });
  });

  it('lets concurrent calls of one process read a key, await and overwrite it', async () => {
    const host = await createHostFixture({ one: createApiPlugin(ID) }).host({ isolation });
    const createCode = (value) => `api.state.get('k'); await new Promise(setImmediate); api.state.set('k', ${value});`;
    await Promise.all([1, 2, 3].map((value) => evaluateInPlugin(host, ID, createCode(value))));
    expect(await evaluateInPlugin(host, ID, LIST_ENTRIES)).toEqual([['k', 3]]);
  });

  it('converts a single state document, and keeps a key that was written since', async () => {
    const fixture = createHostFixture({ one: createApiPlugin(ID) });
    const store = createMemoryStore();
    await evaluateInPlugin(await fixture.host({ isolation, store }), ID, `api.state.set('b', 'new')`);
    await store.update('state', ID, () => ({ 'a\0': '[1]', b: '"old"' }));
    expect(await evaluateInPlugin(await fixture.host({ isolation, store }), ID, LIST_ENTRIES)).toEqual([
      ['a\0', [1]],
      ['b', 'new'],
    ]);
    expect(await store.get('state', ID)).toBeUndefined();
  });

  it('does not start a plugin whose single state document is corrupt, and leaves it unchanged', async () => {
    const store = createMemoryStore();
    await store.update('state', ID, () => ({ k: 1 }));
    const host = await createHostFixture({ one: createApiPlugin(ID) }).host({ isolation, store });
    expect(host.record(ID).error).toContain('is corrupt');
    expect(await store.get('state', ID)).toEqual({ k: 1 });
  });

  it('restores a snapshot and deletes the state, including that of users', async () => {
    const store = createMemoryStore();
    const host = await createHostFixture({ one: createApiPlugin(ID) }).host({ isolation, store });
    const run = async (code) => (await host.callTool('acme_one_run', { code }, { caller: { userId: 'ann' } })).content;
    const readBoth = `return [api.state.keys().map(api.state.get), ctx.state.keys().map(ctx.state.get)]`;
    await run(`api.state.set('a', 1); ctx.state.set('a', 2)`);
    await store.commit(await prepareStateSnapshot(store, ID));
    await run(`api.state.set('b', 3); ctx.state.set('a', 4); ${readBoth}`);
    await store.commit(await prepareStateRestore(store, ID));
    expect(await run(readBoth)).toBe('[[1],[2]]');
    await store.commit(await prepareStateDeletion(store, ID));
    expect(await run(readBoth)).toBe('[[],[]]');
  });

  it("rejects the use of a user's state after the call", async () => {
    const host = await createHostFixture({ one: createApiPlugin(ID) }).host({ isolation });
    await host.callTool('acme_one_run', { code: 'shared.state = ctx.state' }, { caller: { userId: 'ann' } });
    expect(await captureRejection(host, ID, `shared.state.get('k')`)).toContain('only until its call ends');
  });

  it('rejects a non-JSON or oversized value, and keeps the previous one', async () => {
    const host = await createHostFixture({ one: createApiPlugin(ID, `api.state.set('k', 1);`) }).host({
      isolation,
      limits: { stateBytes: 1024 },
    });
    expect(await captureRejection(host, ID, `api.state.set('k', () => {})`)).toContain(
      'needs a JSON value; received a function',
    );
    expect(await captureRejection(host, ID, `api.state.set('k', 'x'.repeat(2000))`)).toContain('limit of 1 KB');
    expect(await evaluateInPlugin(host, ID, LIST_ENTRIES)).toEqual([['k', 1]]);
  });
});

it('keeps state that was set just before the process ended', async () => {
  const host = await createHostFixture({ one: createApiPlugin(ID) }).host();
  await host.callTool('acme_one_run', { code: `api.state.set('k', 1); process.exit(1);` });
  expect(await evaluateInPlugin(host, ID, LIST_ENTRIES)).toEqual([['k', 1]]);
});

it('restarts a crashed plugin while the store is unavailable', async () => {
  const store = createMemoryStore();
  const host = await createHostFixture({ one: createApiPlugin(ID) }).host({ store });
  for (const method of ['getEntry', 'list']) vi.spyOn(store, method).mockRejectedValue(new Error('no connection'));
  await host.callTool('acme_one_run', { code: 'process.exit(1)' });
  expect(await evaluateInPlugin(host, ID, 'return 1')).toBe(1);
});

it("serves a user's state only for a call of that user that is in flight", async () => {
  const request = `
    const fs = process.getBuiltinModule('node:fs');
    const buffer = Buffer.alloc(1000);
    fs.writeSync(5, JSON.stringify([0, ['state', [1, 2], ['get', 'k']]]) + '\\n');
    return JSON.parse(buffer.toString('utf8', 0, fs.readSync(5, buffer)));`;
  const host = await createHostFixture({ one: createApiPlugin(ID) }).host();
  await host.callTool('acme_one_run', { code: `ctx.state.set('k', 1)` }, { caller: { userId: 'ann' } });
  expect(await evaluateInPlugin(host, ID, request)).toEqual([
    expect.stringContaining('only during a call of that user'),
  ]);
});
