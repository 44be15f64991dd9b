import { mkdirSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { getToolContent, createCodePlugin, createHostFixture, startHost, createToolPlugin } from './fixture.js';

const createPluginWithTool = (tool, manifest = {}) =>
  createCodePlugin(
    'acme.one',
    `export function activate(api) { api.registerTool({ name: 'run', description: 'd', parameters: {}, run: (args) => ({ ok: true, content: JSON.stringify(args) }), ${tool} }); }`,
    manifest,
  );

describe.each(['process', 'inline'])('a plugin in the %s runtime', (isolation) => {
  const startPlugin = (files, options = {}) => startHost({ one: files }, { isolation, ...options });

  it('gets its settings, workspace and caller, and returns a whole result', async () => {
    const run = `run: (args, { settings, workspaceRoot, caller }) => ({ ok: true, content: [args.text, settings.tone, api.settings.tone, workspaceRoot, caller.userId].join(), preview: 'p', affectsPaths: ['a'] })`;
    const { host, fixture } = await startPlugin(
      createPluginWithTool(run, { settings: [{ key: 'tone', label: 'Tone', type: 'string', default: 'dry' }] }),
    );
    expect(await host.callTool('acme_one_run', { text: 'hé\n😀' }, { caller: { userId: 'u1' } })).toEqual({
      ok: true,
      content: `hé\n😀,dry,dry,${fixture.path('work')},u1`,
      preview: 'p',
      affectsPaths: ['a'],
    });
    expect(host.contributions().tools).toEqual([
      { name: 'acme_one_run', description: 'd', parameters: {}, effect: 'external', pluginId: 'acme.one' },
    ]);
  });

  it('returns the matching result for each of many concurrent calls, small or large', async () => {
    const { host } = await startPlugin(
      createToolPlugin('acme.one', { echo: 'await new Promise((r) => setTimeout(r, args.n % 7)); return args.text;' }),
    );
    const texts = Array.from({ length: 300 }, (_, n) => `é${n}`.repeat(n % 100 === 0 ? 400_000 : n));
    const contents = await Promise.all(texts.map((text, n) => getToolContent(host, 'acme_one_echo', { text, n })));
    expect(contents.every((content, n) => content === texts[n])).toBe(true);
  });

  it('is not called with arguments that violate its schema, and the error explains the fix', async () => {
    const properties = {
      text: { type: 'string', minLength: 2 },
      mode: { enum: ['a', 'b'] },
      tags: { type: 'array', uniqueItems: true, items: { type: 'object' } },
    };
    const { host } = await startPlugin(
      createPluginWithTool(
        `parameters: ${JSON.stringify({ type: 'object', properties, required: ['text'], additionalProperties: false })}`,
      ),
    );
    const { content, ...rest } = await host.callTool('acme_one_run', { txet: 1, mode: 'c', tags: [{}, {}, 3] });
    expect(rest).toEqual({ ok: false, fault: 'invalid-arguments' });
    for (const part of [
      '"text" is required',
      'Did you mean "text"?',
      '"mode" must be one of ["a","b"]',
      '"tags[2]" must be object',
      'duplicate',
    ]) {
      expect(content).toContain(part);
    }
    expect((await host.callTool('acme_one_run', { text: '😀' })).content).toContain('fewer than 2');
    expect((await host.callTool('acme_one_run', [])).content).toContain('must be');
    expect(await getToolContent(host, 'acme_one_run', { text: 'ok' })).toBe('{"text":"ok"}');
  });

  it('may mark its schema as draft-07, and use patterns that predate the unicode flag', async () => {
    const pair = { type: 'array', items: [{ $ref: '#/definitions/word' }, { type: 'number' }] };
    const schema = {
      $schema: 'http://json-schema.org/draft-07/schema#',
      definitions: { word: { type: 'string', pattern: '^[\\w\\_]+\\!$' } },
      properties: { pair },
    };
    const { host } = await startPlugin(createPluginWithTool(`parameters: ${JSON.stringify(schema)}`));
    expect((await host.callTool('acme_one_run', { pair: ['a_b!', 1] })).ok).toBe(true);
    expect((await host.callTool('acme_one_run', { pair: ['a b', 'x'] })).content).toMatch(
      /"pair\[0\]" must match.*"pair\[1\]" must be number/,
    );
  });

  it('may use a zod schema, whose defaults and refinements apply', async () => {
    const source = `import { z } from 'zod';
      const parameters = z.object({ size: z.number().refine((n) => n % 2 === 0, 'must be even').default(4) });
      export function activate(api) { api.registerTool({ name: 'run', description: 'd', parameters, run: ({ size }) => ({ ok: true, content: String(size) }) }); }`;
    const fixture = createHostFixture({ one: createCodePlugin('acme.one', source) });
    mkdirSync(fixture.path('plugins/one/node_modules'));
    symlinkSync(
      dirname(createRequire(import.meta.url).resolve('zod/package.json')),
      fixture.path('plugins/one/node_modules/zod'),
      'junction',
    );
    const host = await fixture.host({ isolation });
    expect(await getToolContent(host, 'acme_one_run')).toBe('4');
    expect((await host.callTool('acme_one_run', { size: 3 })).content).toContain('"size": must be even');
    expect(host.contributions().tools[0].parameters).toMatchObject({ properties: { size: { type: 'number' } } });
  });

  it.each([
    [
      'an invalid schema',
      createPluginWithTool(`parameters: { properties: { a: { type: 'strng' } } }`),
      /tool "run" has invalid "parameters".*properties\/a\/type/,
    ],
    ['a misspelt effect', createPluginWithTool(`effect: 'raed'`), /Did you mean "read"\?/],
    [
      'a tool without the permission',
      createPluginWithTool('', { permissions: ['events'] }),
      /needs the "tools" permission/,
    ],
    [
      'a subscription without the permission',
      createCodePlugin('acme.one', `export const activate = (api) => api.on('log', () => {});`, {
        permissions: ['tools'],
      }),
      /needs the "events" permission/,
    ],
    [
      'a default export',
      createCodePlugin('acme.one', 'export default { activate() {} };'),
      /entry module "index.mjs" does not export activate\(\)\..*named/,
    ],
    ['a throw on import', createCodePlugin('acme.one', 'throw new Error("import failure");'), /import failure/],
    ['a syntax error', createCodePlugin('acme.one', 'export function activate( {'), /index\.mjs:1/],
    [
      'two names that are equal after truncation',
      createToolPlugin('acme.one', { [`${'a'.repeat(40)}_x`]: '', [`${'a'.repeat(40)}_y`]: '' }, { contributes: {} }),
      /already registered\. "a+_x" and "a+_y"/,
    ],
  ])('fails to load with %s', async (_, files, cause) => {
    const { host } = await startPlugin(files);
    expect(host.records()).toMatchObject([
      { status: 'error', error: expect.stringMatching(cause), toolNames: [], running: false },
    ]);
  });

  it('has its registrations rolled back when activate throws, and reports the first error', async () => {
    const files = createToolPlugin(
      'acme.one',
      { early: '' },
      { top: 'export function deactivate() { throw new Error("second"); }' },
    );
    files['index.mjs'] = files['index.mjs'].replace(/}$/, 'throw new Error("first"); }');
    const { host, fixture } = await startPlugin(files);
    expect(host.record('acme.one').error).toBe('acme.one failed: first');
    expect(host.contributions().tools).toEqual([]);
    await expect.poll(fixture.logText).toMatch(/deactivate\(\) threw: Error: second/);
  });

  it('times out with its id in the error when activate never settles, while other plugins load', async () => {
    const plugins = {
      a: createCodePlugin('acme.stuck', 'export const activate = () => new Promise(() => {});'),
      b: createToolPlugin('acme.fine', { hi: 'return "hi";' }),
    };
    const { host } = await startHost(plugins, { isolation, limits: { activationMs: 2_500 } });
    expect(host.record('acme.stuck').error).toMatch(/acme\.stuck.*did not finish within 2500 ms/);
    expect(await getToolContent(host, 'acme_fine_hi')).toBe('hi');
  });

  it('can dispose a registration idempotently, and register it again', async () => {
    const setup = `const extra = (content) => api.registerTool({ name: 'extra', description: 'd', parameters: { required: ['x'] }, run: () => ({ ok: true, content }) });
      const dispose = extra('first');`;
    const { host } = await startPlugin(
      createToolPlugin('acme.one', { dispose: 'dispose();', redo: 'extra("second");' }, { setup }),
    );
    await getToolContent(host, 'acme_one_dispose');
    expect(await host.callTool('acme_one_extra', { x: 1 })).toMatchObject({ fault: 'unknown-tool' });
    await getToolContent(host, 'acme_one_redo');
    await getToolContent(host, 'acme_one_dispose');
    expect(await getToolContent(host, 'acme_one_extra', { x: 1 })).toBe('second');
  });

  it('receives only subscribed events, in order, even if another handler throws', async () => {
    const setup = `const received = [];
      api.on('error', () => { throw new Error('sync failure'); });
      api.on('error', async () => { throw new Error('async failure'); });
      const off = api.on('error', (event) => received.push(event.message + ':' + typeof event.at));`;
    const { host, fixture } = await startPlugin(
      createToolPlugin(
        'acme.one',
        { received: 'return received.join();', off: 'off(); off();' },
        { setup, permissions: ['tools', 'events', 'agents'] },
      ),
    );
    host.emit({ type: 'error', message: 'a' });
    host.emit({ type: 'log', level: 'info', scope: 's', message: 'unheard' });
    host.emit({ type: 'error', message: 'b' });
    await getToolContent(host, 'acme_one_off');
    host.emit({ type: 'error', message: 'c' });
    expect(await getToolContent(host, 'acme_one_received')).toBe('a:number,b:number');
    await expect.poll(fixture.logText).toMatch(/sync failure[^]*async failure/);
  });

  it('logs under its own scope, and a throw is logged with its source location', async () => {
    const source = `import type { PluginApi } from '@dev3d/core';\nexport function activate(api: PluginApi) {\n  api.log('info', '100% %s ready');\n  api.registerTool({ name: 'run', description: 'd', parameters: {}, run() {\n    throw new Error('outer', { cause: new Error('inner') });\n  } });\n}`;
    const { host, fixture } = await startPlugin(createCodePlugin('acme.one', source, { entry: 'index.ts' }));
    expect(await host.callTool('acme_one_run')).toEqual({
      ok: false,
      fault: 'threw',
      content: 'Tool "acme_one_run" of acme.one threw: outer: inner',
    });
    expect(fixture.logText()).toContain('info plugin:acme.one 100% %s ready');
    await expect.poll(fixture.logText).toMatch(/index\.ts:5:11/);
  });

  it.each([
    ['undefined', /returned undefined/],
    ['7', /returned a number/],
    ['({ ok: true, content: 1n })', /a bigint as "content"/],
    ['({ ok: true, content: "x".repeat(3000) })', /more than the 2 KB/],
    ['({ ok: true, content: "", preview: "x".repeat(1500), affectsPaths: ["x".repeat(1500)] })', /more than the 2 KB/],
  ])('fails the call when a tool returns %s', async (value, cause) => {
    const { host } = await startPlugin(createPluginWithTool(`run: () => ${value}`), { limits: { resultBytes: 2048 } });
    expect(await host.callTool('acme_one_run')).toEqual({
      ok: false,
      fault: 'invalid-result',
      content: expect.stringMatching(cause),
      problems: value.includes('repeat') ? [expect.objectContaining({ code: 'limit-exceeded' })] : undefined,
    });
  });

  it('observes a timeout and a cancellation through ctx.signal, and its other calls continue', async () => {
    const tools = {
      wait: 'waiting++; await new Promise((r) => ctx.signal.addEventListener("abort", r)); reasons.push(ctx.signal.reason.message);',
      gate: 'await new Promise((r) => (open = r)); return reasons;',
      waiting: 'return waiting;',
      open: 'open();',
    };
    const { host } = await startPlugin(
      createToolPlugin('acme.one', tools, { setup: 'const reasons = []; let open, waiting = 0;' }),
    );
    const gated = getToolContent(host, 'acme_one_gate');
    expect(await host.callTool('acme_one_wait', {}, { timeoutMs: 200 })).toMatchObject({
      fault: 'timeout',
      content: expect.stringMatching(/acme\.one timed out after 200 ms/),
    });
    const controller = new AbortController();
    const cancelled = host.callTool('acme_one_wait', {}, { signal: controller.signal });
    expect(await getToolContent(host, 'acme_one_waiting')).toBe('2');
    controller.abort();
    expect(await cancelled).toMatchObject({ fault: 'cancelled' });
    expect(await host.callTool('acme_one_wait', {}, { signal: controller.signal })).toMatchObject({
      fault: 'cancelled',
    });
    await getToolContent(host, 'acme_one_open');
    expect(JSON.parse(await gated)).toEqual(['the call timed out after 200 ms.', 'the call was cancelled.']);
  });

  it('imports its own files, finds resources, and loads from a path that needs URL encoding', async () => {
    const top = `import { readFileSync } from 'node:fs'; import { API_VERSION } from '@dev3d/core'; import word from './lib/word.cjs';
      const note = await Promise.resolve(readFileSync(new URL('./note.txt', import.meta.url), 'utf8'));`;
    const files = {
      ...createToolPlugin('acme.one', { say: 'return [word, note, API_VERSION].join();' }, { top }),
      'lib/word.cjs': 'module.exports = "one";',
      'note.txt': 'noted',
    };
    const { host, fixture } = await startHost({ 'a b#c%20é,d': files }, { isolation });
    expect(await getToolContent(host, 'acme_one_say')).toBe('one,noted,1');

    fixture.write('plugins/a b#c%20é,d', { 'lib/word.cjs': 'module.exports = "two";' });
    await host.reload('acme.one');
    expect(await getToolContent(host, 'acme_one_say')).toBe('two,noted,1');
  });

  it('is deactivated, with fresh module state when it is enabled again', async () => {
    const top = 'let count = 0, log; export function deactivate() { log("info", "goodbye at " + count); }';
    const { host, fixture } = await startPlugin(
      createToolPlugin('acme.one', { count: 'return ++count;' }, { top, setup: 'log = api.log;' }),
    );
    await getToolContent(host, 'acme_one_count');
    await host.disable('acme.one');
    expect(fixture.logText()).toContain('goodbye at 1');
    await host.enable('acme.one');
    expect(await getToolContent(host, 'acme_one_count')).toBe('1');
  });
});
