import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createOctipusPlugin } from './foreign-plugins.js';
import { getToolContent, startHost } from './fixture.js';

const start = { sessionId: 's1', roleId: 'coder', root: true, systemPrompt: 'Be brief.', preamble: 'Be safe.' };
const HOOKS = `import { getAgentHooks } from '@/core/agent/hooks'; const hooks = getAgentHooks();`;

it('runs the Octipus example', async () => {
  const { host } = await startHost({}, { pluginsDir: resolve(import.meta.dirname, '../../../examples/octipus-dates') });
  const countDays = (overrides) =>
    host.callTool('plugin-dates__days_between', { from: '2027-01-01', to: '2027-02-01', ...overrides });
  expect(await countDays()).toEqual({ ok: true, content: '{"days":31}' });
  expect(await countDays({ weekends: false })).toEqual({ ok: true, content: '{"days":21}' });
  expect(await countDays({ to: '2027-02-30' })).toMatchObject({
    ok: false,
    content: expect.stringContaining('no date'),
  });
});

describe.each(['process', 'inline'])('an Octipus plugin (%s)', (isolation) => {
  it('is initialized with a logger, and shut down', async () => {
    const source = `import type { Plugin } from '../../src/plugins/types';
      import { Context } from '@/plugins/types.js';
      import { PLUGIN_API_VERSION, generateFixtureArgs } from '@octipus/plugin-sdk';
      export default { name: 'other', tools: {},
        async initialize({ logger, config }: Context) {
          this.logger = logger.child({ part: 'store' });
          logger.info({ config, ...generateFixtureArgs({ n: { type: 'integer' } }) }, 'up on ' + PLUGIN_API_VERSION);
        },
        async shutdown() { this.logger.warn('down'); },
      } satisfies Plugin;`;
    const { host, fixture } = await startHost({ tally: createOctipusPlugin('tally', source) }, { isolation });
    expect(host.record('tally')).toMatchObject({ format: 'octipus', status: 'loaded', warnings: [] });
    await host.disable('tally');
    expect(fixture.logText()).toContain('info plugin:tally up on 1.0.0 { config: {}, n: 1 }');
    expect(fixture.logText()).toContain("warn plugin:tally down { part: 'store' }");
  });

  it('receives defaults, and returns objects as JSON and {error} as a failure', async () => {
    const source = `export const name = 'tally';
      export const tools = {
        give: async ({ value }) => value,
        grow: async (args) => (args.list.push(1), args),
        fail() { throw new Error('test failure'); },
        hidden: () => 1,
      };`;
    const grow = { list: { type: 'array', default: [] }, unit: { type: 'string', required: true } };
    const plugin = createOctipusPlugin('tally', source, { give: {}, grow, fail: {}, unwritten: {} });
    const { host } = await startHost({ plugin }, { isolation });
    const give = (value) => host.callTool('plugin-tally__give', { value });
    expect(await give('text')).toEqual({ ok: true, content: 'text' });
    expect(await give({ n: 1, error: null })).toEqual({ ok: true, content: '{"n":1,"error":null}' });
    expect(await give({ error: 'too big' })).toEqual({ ok: false, content: 'too big' });
    expect(await give({ error: 'too big', most: 3 })).toEqual({ ok: false, content: '{"error":"too big","most":3}' });
    expect(await give({ error: true, message: 'too big' })).toMatchObject({ ok: false });
    expect(await give({ mean: 2, error: 0.1 })).toMatchObject({ ok: true });
    const args = { unit: 'cm' };
    for (let round = 0; round < 2; round++)
      expect(await getToolContent(host, 'plugin-tally__grow', args)).toBe('{"unit":"cm","list":[1]}');
    expect(args).toEqual({ unit: 'cm' });
    expect(await host.callTool('plugin-tally__grow', {})).toMatchObject({ fault: 'invalid-arguments' });
    expect((await host.callTool('plugin-tally__fail')).content).toMatch(/Plugin tool error: test failure$/);
    expect(host.record('tally')).toMatchObject({
      toolNames: ['plugin-tally__give', 'plugin-tally__grow', 'plugin-tally__fail'],
      warnings: [expect.stringContaining('"unwritten"')],
    });
  });

  it('has its hooks removed when it is disabled or reloaded', async () => {
    const createSource = (word) => `${HOOKS}
      hooks.register('before-agent-start', () => { throw new Error('ignored'); });
      hooks.register('before-agent-start', async (ctx) => { ctx.systemPrompt += ' ${word} ' + ctx.role + ctx.root; });
      hooks.register('before-agent-start', (ctx) => { ctx.systemPrompt = 'withdrawn'; })();`;
    const plugins = { a: createOctipusPlugin('a', createSource('A')), b: createOctipusPlugin('b', createSource('B')) };
    const { host } = await startHost(plugins, { isolation });
    expect((await host.hooks.agentStart(start)).systemPrompt).toBe('Be safe.\n\nBe brief. A codertrue B codertrue');
    await host.disable('a');
    await host.reload('b');
    expect((await host.hooks.agentStart(start)).systemPrompt).toBe('Be safe.\n\nBe brief. B codertrue');
  });
});

it('lets Octipus hooks guard tools and write summaries, and warns about unsupported hooks', async () => {
  const source = `${HOOKS} const seen = [];
    hooks.register('tool:before', (call) => {
      if (call.args.word === 'no') call.shortCircuit = { deny: call.toolId + '/' + call.toolName };
      else if (call.args.word === 'known') call.shortCircuit = { result: { cached: true } };
      else call.args.more = 1;
    });
    hooks.register('tool:after', ({ status, result }) => void seen.push([status, result?.cached]));
    hooks.register('compact:before', (event) => { event.summary = event.messagesToSummarize[0].content; });
    hooks.register('spawn:before', () => {});
    export default { name: 'guard', tools: { say: (args) => ({ ...args, seen }) } };`;
  const { host, fixture } = await startHost({ guard: createOctipusPlugin('guard', source, { say: {} }) });
  const say = (word) => host.callTool('plugin-guard__say', { word });
  expect(await say('no')).toMatchObject({ fault: 'denied', content: expect.stringContaining('plugin-guard/say') });
  expect((await say('known')).content).toBe('{"cached":true}');
  expect(JSON.parse((await say('hi')).content)).toMatchObject({
    more: 1,
    seen: [
      ['denied', null],
      ['success', true],
    ],
  });
  const compaction = { sessionId: 's1', reason: 'auto', messages: [{ role: 'user', text: 'Hello' }] };
  expect(await host.hooks.beforeCompaction(compaction)).toMatchObject({ summary: 'Hello' });
  expect(fixture.logText()).toContain('warn plugin:guard dev3d does not support the Octipus hook "spawn:before"');
});

it('passes secrets to an Octipus plugin as ctx.config, and reports the command for a missing one', async () => {
  const source = `export default { name: 'mail', tools: {
    send: (args, { config }) => (config['api-key'] ? config['api-key'].length + '' : { error: 'no key' }) } };`;
  const { host } = await startHost({
    mail: createOctipusPlugin('mail', source, { send: {} }, { secrets: { 'api-key': 'mail_key' } }),
  });
  expect((await host.callTool('plugin-mail__send')).content).toContain('dev3d secret set mail api-key');
  await host.setSecret('mail', 'api-key', 'twelve-chars');
  expect(await getToolContent(host, 'plugin-mail__send')).toBe('12');
});

it('leaves vault placeholders unchanged, and warns about them once', async () => {
  const source = `export default { name: 'mail', tools: { send: (args) => args } };`;
  const plugin = createOctipusPlugin('mail', source, { send: {} }, { secrets: { key: 'mail_key' } });
  const { host, fixture } = await startHost({ plugin });
  await host.setSecret('mail', 'key', 'twelve-chars');
  const countWarningsAfterCall = async (args) => {
    expect(JSON.parse(await getToolContent(host, 'plugin-mail__send', args))).toEqual(args);
    return fixture.logs.filter(({ level, message }) => level === 'warn' && message.includes('vault placeholders'))
      .length;
  };
  expect(await countWarningsAfterCall({ body: 'Dear {{name}}, {secret: 1}', to: null })).toBe(0);
  expect(await countWarningsAfterCall({ headers: [{ value: 'Bearer {{secret:mail_key}}' }] })).toBe(1);
  expect(await countWarningsAfterCall({ body: '{{secret:mail_key}}' })).toBe(1);
});

it('accepts null when it is the default, and reports each cause of an error once', async () => {
  const source = `export default { name: 'x', tools: { say: (args) => args, give: () => new Error('test failure'),
    fail() { throw new Error('test failure', { cause: new Error('no line') }); } } };`;
  const say = { unit: { type: 'string', enum: ['cm'], default: null } };
  const { host } = await startHost({ odd: createOctipusPlugin('odd', source, { say, give: {}, fail: {} }) });
  expect(await getToolContent(host, 'plugin-odd__say', { unit: null })).toBe('{"unit":null}');
  expect(await host.callTool('plugin-odd__say', { unit: 'km' })).toMatchObject({ fault: 'invalid-arguments' });
  expect(await host.callTool('plugin-odd__give')).toEqual({ ok: false, content: 'test failure' });
  expect((await host.callTool('plugin-odd__fail')).content).toMatch(/Plugin tool error: test failure: no line$/);
});

it('serves an Octipus plugin whose names providers would reject', async () => {
  const source = `export default { name: 'x', tools: { '数える': () => 'counted' } };`;
  const { host } = await startHost(
    { odd: createOctipusPlugin('../My Tally', source, { 数える: {} }) },
    { start: 'lazy' },
  );
  await host.learn();
  const [name] = host.record('../My Tally').toolNames;
  expect(name).toMatch(/^plugin-___My_Tally______[\da-f]{8}$/);
  expect(await getToolContent(host, name)).toBe('counted');
});

it('reports why an Octipus entry cannot run, and does not shut down a plugin that failed to initialize', async () => {
  const { host, fixture } = await startHost({
    shapeless: createOctipusPlugin('shapeless', `export default { name: 'x' };`),
    bun: createOctipusPlugin('bun', `export default { name: 'x', tools: {}, initialize: () => Bun.file('a') };`),
    failing: createOctipusPlugin(
      'failing',
      `export default { name: 'x', tools: {}, initialize() { throw 'test failure'; }, shutdown() { console.log('shut'); } };`,
    ),
  });
  expect(host.record('shapeless').error).toContain('"tools" is');
  expect(host.record('bun').error).toContain('needs Bun');
  expect(host.record('failing').error).toContain('test failure');
  await host.close();
  expect(fixture.logText()).not.toContain('plugin:failing shut');
});
