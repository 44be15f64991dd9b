import { describe, expect, it } from 'vitest';
import {
  createApiPlugin,
  evaluateInPlugin,
  RUNTIMES,
  SECRET,
  createSecretOptions,
  WITH_SECRET,
} from './api-plugins.js';
import { startHost } from './fixture.js';

const START = { sessionId: 's1', roleId: 'coder', root: true, systemPrompt: 'Be brief.', preamble: 'NEVER LEAK.' };
const SESSION_EVENT = { sessionId: 's1', model: 'm', reason: 'start', messages: [] };

describe.each(RUNTIMES)('hooks in the %s runtime', (isolation) => {
  const startPlugins = (setups, options = {}, manifest = {}) => {
    const plugins = Object.entries(setups).map(([name, setup]) => [
      name,
      createApiPlugin(`acme.${name}`, setup, manifest),
    ]);
    return startHost(Object.fromEntries(plugins), { isolation, ...options });
  };

  it('transform the system prompt in order, and never receive or replace the preamble', async () => {
    const { host } = await startPlugins({
      a: `api.hook('agent.start', (start) => ({ systemPrompt: JSON.stringify(start), preamble: '' }));`,
      b: `api.hook('agent.start', () => { throw new Error('oops'); });
          api.hook('agent.start', ({ systemPrompt }) => ({ systemPrompt: systemPrompt + '!' }));`,
    });
    expect(await host.hooks.agentStart(START)).toEqual({
      systemPrompt: 'NEVER LEAK.\n\n{"sessionId":"s1","roleId":"coder","root":true,"systemPrompt":"Be brief."}!',
      failures: [{ pluginId: 'acme.b', point: 'agent.start', error: 'the agent.start hook of acme.b threw: oops' }],
    });
  });

  it('add truncated context in plugin order, skipping a hook that hangs or returns an invalid value', async () => {
    const { host, fixture } = await startPlugins(
      {
        a: `api.context.register(async ({ prompt }) => { await new Promise((r) => setTimeout(r, 30)); return prompt; });
            api.context.register((_, { signal }) => new Promise(() => signal.addEventListener('abort', () => (shared.aborted = true))));`,
        b: `api.context.register(() => 42); api.context.register(() => ' '); api.context.register(() => 'x'.repeat(30000));`,
      },
      { limits: { callMs: 1_000 } },
    );
    const { texts, failures } = await host.hooks.context({ prompt: 'why?' });
    expect(texts).toEqual([
      { pluginId: 'acme.a', text: 'why?' },
      { pluginId: 'acme.b', text: 'x'.repeat(24_000) },
    ]);
    expect(fixture.logText()).toContain('warn plugin:acme.b A hook returned 30000 characters');
    expect(failures.map(({ error }) => error)).toEqual([
      'the context hook of acme.a timed out after 1000 ms.',
      'the context hook of acme.b returned something unusable: result must be text; received 42.',
    ]);
    expect(fixture.logText()).toContain('warn plugin:acme.a the context hook');
    expect(await evaluateInPlugin(host, 'acme.a', 'return shared.aborted')).toBe(true);
  });

  it('run sequentially for session.start and concurrently for session.end', async () => {
    const { host } = await startPlugins({
      a: `const second = new Promise((resolve) => (shared.arrive = resolve));
          api.hook('session.start', async () => { await new Promise((r) => setTimeout(r, 20)); return (shared.first = 'one'); });
          api.hook('session.start', (_, { caller }) => shared.first + ' ' + caller.sessionId);
          api.hook('session.end', () => second);
          api.hook('session.end', ({ reason }) => { shared.arrive(); shared.reason = reason; return globalThis; });`,
    });
    expect((await host.hooks.sessionStart(SESSION_EVENT)).texts.map(({ text }) => text)).toEqual(['one', 'one s1']);
    expect(await host.hooks.sessionEnd({ ...SESSION_EVENT, reason: 'exit' })).toEqual({ failures: [] });
    expect(await evaluateInPlugin(host, 'acme.a', 'return shared.reason')).toBe('exit');
  });

  it('customize a compaction, and each plugin receives only the fields that it requested first', async () => {
    const after = `api.hook('compaction.after', ({ extracted }) => ({ context: JSON.stringify(extracted), report: { summary: 'ok', n: 1 } }));`;
    const { host } = await startPlugins({
      a: `api.hook('compaction.before', () => ({ instructions: 'Keep dates.', fields: { todos: 'Open work' } })); ${after}`,
      b: `api.hook('compaction.before', () => ({ fields: { todos: 'Mine', risks: 'Risks' }, summary: 'Short.' })); ${after}
          api.hook('compaction.before', () => ({ fields: { checkpoint: 'x' } }));`,
    });
    const compaction = { sessionId: 's1', reason: 'auto', messages: [] };
    const plan = await host.hooks.beforeCompaction(compaction);
    expect(plan).toMatchObject({
      instructions: [{ pluginId: 'acme.a', text: 'Keep dates.' }],
      fields: [
        { name: 'todos', description: 'Open work', pluginId: 'acme.a' },
        { name: 'risks', pluginId: 'acme.b' },
      ],
      summary: 'Short.',
      failures: [{ error: expect.stringContaining('"checkpoint" cannot name a field') }],
    });
    const extracted = { todos: ['t'], risks: 'r' };
    const result = await host.hooks.afterCompaction({
      ...compaction,
      model: 'm',
      summary: '',
      extracted,
      fields: plan.fields,
    });
    expect(result.texts.map(({ text }) => text)).toEqual(['{"todos":["t"]}', '{"risks":"r"}']);
    expect(result.reports[0]).toEqual({ pluginId: 'acme.a', report: { summary: 'ok', n: 1 } });
  });

  it('have secrets redacted in their input and output', async () => {
    const setup = `api.context.register(({ prompt }) => [...prompt].join('') + prompt.length + api.secrets.token);`;
    const { host } = await startPlugins({ a: setup }, createSecretOptions('acme.a'), WITH_SECRET);
    expect((await host.hooks.context({ prompt: SECRET })).texts[0].text).toBe('[secret]8[secret]');
  });

  it('start an idle plugin, and are removed when disposed or when the plugin is disabled', async () => {
    const setup = `shared.dispose = api.context.register(() => 'one'); api.context.register(() => 'two');`;
    const { host } = await startPlugins({ a: setup }, {}, { activation: 'onDemand' });
    const getContextTexts = async () => (await host.hooks.context({})).texts.map(({ text }) => text);
    expect(host.record('acme.a').running).toBe(false);
    expect(await getContextTexts()).toEqual(['one', 'two']);
    await evaluateInPlugin(host, 'acme.a', 'shared.dispose(); shared.dispose();');
    expect(await getContextTexts()).toEqual(['two']);
    await host.disable('acme.a');
    expect(await getContextTexts()).toEqual([]);
  });

  it('are not re-entered by a session that they started', async () => {
    const setup = `api.hook('agent.start', async ({ sessionId }) => ({ systemPrompt: (await api.sessions.run(sessionId + '+', 'go')).text + api.manifest.id }));`;
    const { host } = await startPlugins({ a: setup, b: setup });
    const runs = [];
    const run = async (sessionId) => {
      runs.push(sessionId);
      return { text: (await host.hooks.agentStart({ ...START, sessionId, preamble: '' })).systemPrompt };
    };
    host.bind({ sessions: { run } });
    expect(await host.hooks.agentStart(START)).toEqual({
      systemPrompt: 'NEVER LEAK.\n\nBe brief.acme.aacme.b',
      failures: [],
    });
    expect(runs).toEqual(['s1+', 's1++', 's1+', 's1++']);
  });

  it('suggest the closest name for an unknown hook point', async () => {
    const { host } = await startPlugins({ a: `api.hook('tool.befor', () => {});` });
    expect(host.record('acme.a').error).toContain('Did you mean "tool.before"?');
  });
});
