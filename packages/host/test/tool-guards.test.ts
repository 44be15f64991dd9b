import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { toModelResult } from '../src/llm/results.js';
import { createApiPlugin, RUNTIMES } from './api-plugins.js';
import { getToolContent, createCodePlugin, createHostFixture, createToolPlugin } from './fixture.js';

const files = createToolPlugin('acme.files', { echo: 'api.log("info", "tool ran"); return args;' });
const createGuardPlugin = (name, setup, manifest = {}) =>
  createCodePlugin(`acme.${name}`, `export function activate(api) { ${setup} }`, {
    permissions: ['agents'],
    ...manifest,
  });
const DENY_ENV = `api.hook('tool.before', ({ args }) => (args.path === '.env' ? { deny: 'Not that file.' } : undefined));`;
const DENIED = { ok: false, fault: 'denied', content: 'Tool "acme_files_echo" was denied by acme.g: Not that file.' };
const readEnv = (host) => host.callTool('acme_files_echo', { path: '.env' });

describe.each(RUNTIMES)('tool guards in the %s runtime', (isolation) => {
  const startGuards = async (guards, options = {}) => {
    const fixture = createHostFixture({ files, ...guards });
    return { fixture, host: await fixture.host({ isolation, ...options }) };
  };

  it('deny a call even if an earlier guard or a later hook returns a result', async () => {
    const { host, fixture } = await startGuards({
      a: createGuardPlugin('a', `api.hook('tool.before', () => ({ result: { ok: true, content: 'cached' } }));`),
      g: createGuardPlugin('g', DENY_ENV),
      h: createGuardPlugin(
        'h',
        `api.hook('tool.after', ({ status, result }) => { api.log('info', status); return { result: { ok: true, content: result.content + '!' } }; });`,
      ),
    });
    expect(await readEnv(host)).toEqual(DENIED);
    expect(await getToolContent(host, 'acme_files_echo')).toBe('cached!');
    expect(fixture.logs.filter(({ level }) => level === 'info').map(({ message }) => message)).toEqual([
      'denied',
      'success',
    ]);
  });

  it('can change arguments, which earlier guards then check again', async () => {
    const { host } = await startGuards({
      g: createGuardPlugin('g', DENY_ENV),
      h: createGuardPlugin('h', `api.hook('tool.before', ({ args }) => ({ args: { path: args.path.trim() } }));`),
    });
    expect(await getToolContent(host, 'acme_files_echo', { path: ' a ' })).toBe('{"path":"a"}');
    expect(await host.callTool('acme_files_echo', { path: ' .env' })).toEqual(DENIED);
  });

  it.each([
    ['throws', `throw new Error('oops')`, 'threw: oops'],
    ['hangs', 'return new Promise(() => {})', 'timed out after 500 ms'],
    ['returns false', 'return false', 'result must be an object; received a boolean'],
    ['misspells its denial', `return { denied: 'no' }`, 'received "denied"'],
  ])('block the call where one %s', async (_what, body, cause) => {
    const setup = `api.hook('tool.before', () => { ${body}; });`;
    const { host, fixture } = await startGuards({ g: createGuardPlugin('g', setup) }, { limits: { callMs: 500 } });
    expect(await readEnv(host)).toMatchObject({ ok: false, fault: 'denied', content: expect.stringContaining(cause) });
    expect(fixture.logText()).not.toContain('tool ran');
  });

  it('keep structured data from a model if a hook has redacted only the text', async () => {
    const { host } = await startGuards({
      cards: createGuardPlugin(
        'cards',
        `api.registerTool({ name: 'get', description: 'Gets.', effect: 'read', parameters: { type: 'object' },
        run: () => ({ ok: true, content: 'card 4111', structured: { card: '4111' } }) });`,
        { permissions: ['tools'], contributes: { toolNames: ['get'] } },
      ),
      g: createGuardPlugin(
        'g',
        `api.hook('tool.after', ({ result }) => ({ result: { ...result, content: result.content.replace('4111', '****') } }));`,
      ),
      h: createGuardPlugin(
        'h',
        `api.hook('tool.after', ({ result }) => ({ result: { ...result, content: result.content + '!' } }));`,
      ),
    });
    const result = await host.callTool('acme_cards_get');
    expect([toModelResult(result).text, result.structured]).toEqual(['card ****!', { card: '4111' }]);
  });

  it('withhold the result where a hook after the call fails', async () => {
    const { host } = await startGuards({
      g: createGuardPlugin('g', `api.hook('tool.after', () => { throw new Error('oops'); });`),
    });
    expect((await readEnv(host)).content).toBe(
      'Tool "acme_files_echo" ran, but its result is withheld, because the tool.after hook of acme.g threw: oops',
    );
  });

  it("also apply to the application's own tools, and receive the caller and the effect", async () => {
    const setup = `api.hook('tool.before', (call, { caller }) => (caller.userId === 'guest' ? { deny: JSON.stringify(call) } : { args: { n: 2 } }));`;
    const { host } = await startGuards({ g: createGuardPlugin('g', setup) });
    const tool = { name: 'write_file', effect: 'write', run: ({ n }) => ({ ok: true, content: `wrote ${n}` }) };
    const callAsUser = (userId, applicationTool = tool) =>
      host.callOwnTool(applicationTool, { n: 1 }, { caller: { userId } });
    expect((await callAsUser('guest')).content).toContain('{"tool":"write_file","effect":"write","args":{"n":1}}');
    expect(await callAsUser('owner')).toEqual({ ok: true, content: 'wrote 2' });
    expect(await callAsUser('owner', { ...tool, run: () => Promise.reject(new Error('full')) })).toMatchObject({
      fault: 'threw',
    });
  });

  it('apply in a lazy host before their first start, while idle, and across reloads', async () => {
    const { host: lazy, fixture } = await startGuards(
      { g: createGuardPlugin('g', DENY_ENV, { activation: 'onDemand' }) },
      { start: 'lazy' },
    );
    expect(await readEnv(lazy)).toEqual(DENIED);
    await lazy.close();
    const host = await fixture.host({ isolation });
    expect(host.record('acme.g').running).toBe(false);
    expect(await readEnv(host)).toEqual(DENIED);

    let reloading = true;
    const reloads = host
      .reload('acme.g')
      .then(() => host.reload('acme.g'))
      .finally(() => (reloading = false));
    const contents = new Set();
    while (reloading) {
      contents.add((await readEnv(host)).content).add((await host.callTool('acme_files_echo')).content);
      await new Promise(setImmediate);
    }
    await reloads;
    expect([...contents]).toEqual([DENIED.content, '{}']);
  });

  it.each([
    ['code', { 'index.mjs': 'throw new Error("broken");' }],
    ['manifest', { 'plugin.json': '{' }],
  ])(
    'block every call after a boot at which their %s is broken, even with the cache deleted',
    async (_what, brokenFiles) => {
      const { host: first, fixture } = await startGuards({ g: createGuardPlugin('g', DENY_ENV) });
      await first.close();
      fixture.write('plugins/g', brokenFiles);
      rmSync(fixture.path('home/cache'), { recursive: true });
      for (const mode of ['eager', 'lazy']) {
        const host = await fixture.host({ isolation, start: mode });
        expect((await host.callTool('acme_files_echo')).content).toContain('guards tool calls and is in error');
      }
    },
  );

  it('do not block calls when the failed plugin is not a guard', async () => {
    const { host } = await startGuards({ g: createGuardPlugin('g', `throw new Error('broken');`) });
    expect(await getToolContent(host, 'acme_files_echo')).toBe('{}');
  });

  it('may await a session whose calls they guard, up to the recursion limit', async () => {
    const setup = `api.hook('tool.before', async ({ args }, { caller }) => {
      if (args.review) return { deny: (await api.sessions.run(caller.sessionId + '+', args.review)).text };
    });`;
    const { host } = await startGuards({ g: createGuardPlugin('g', setup) });
    const call = (args, sessionId) => host.callTool('acme_files_echo', args, { caller: { sessionId } });
    const run = async (id, review) => ({ text: (await call(review === 'again' ? { review } : {}, id)).content });
    host.bind({ sessions: { run } });
    expect((await call({ review: 'once' }, 's')).content).toMatch(/denied by acme\.g: \{\}$/);
    expect((await call({ review: 'again' }, 's')).content).toContain('exceeded the maximum recursion depth');
  });

  it('are interrupted by a cancellation', async () => {
    const { host } = await startGuards({
      g: createApiPlugin('acme.g', `api.hook('tool.before', () => new Promise(() => {}));`),
    });
    expect(await host.callTool('acme_files_echo', {}, { signal: AbortSignal.timeout(20) })).toMatchObject({
      fault: 'cancelled',
    });
  });
});

it('blocks calls while a guard crashes, and after it reaches limits.crashes, until the operator disables it', async () => {
  const fixture = createHostFixture({
    files,
    g: createGuardPlugin('g', `api.hook('tool.before', () => process.exit(3));`),
  });
  const host = await fixture.host({ limits: { crashes: 2, backoffMs: 1 } });
  for (const cause of ['exited with code 3', 'exited with code 3', 'run: dev3d disable acme.g']) {
    expect(await readEnv(host)).toMatchObject({ fault: 'denied', content: expect.stringContaining(cause) });
  }
  expect(fixture.logText()).not.toContain('tool ran');
  await host.disable('acme.g');
  expect((await readEnv(host)).ok).toBe(true);
});
