import { describe, expect, it } from 'vitest';
import { getAlisioToolName, createAlisioPlugin } from './foreign-plugins.js';
import { getToolContent, createHostFixture } from './fixture.js';

const usage = { tokensIn: 3, tokensOut: 4, costUsd: 0 };
const terminal = { color: false, unicode: true, columns: 80, interactive: true };
const toolMessage = { role: 'tool', callId: 'c1', result: { ok: false, content: 'No.' } };
const translatedMessage = { ...toolMessage, result: { content: [{ type: 'text', text: 'No.' }], isError: true } };
const listing = { id: 'one', providerId: 'acme', providerLabel: 'Acme', reference: 'acme/one', label: 'One' };

describe.each(['process', 'inline'])("Alisio's API (%s)", (isolation) => {
  async function startPlugin(setup, { files = {}, ...parts } = {}) {
    const fixture = createHostFixture({ plugin: { ...createAlisioPlugin('acme', setup, parts), ...files } });
    const host = await fixture.host({ isolation });
    expect(host.record('acme')).toMatchObject({ error: null, warnings: [] });
    const call = async (tool, args) => JSON.parse(await getToolContent(host, getAlisioToolName('acme', tool), args));
    return { fixture, host, call };
  }

  it('registers tools with effects, content parts and progress', async () => {
    const { host, fixture, call } = await startPlugin(`
      tool('look', (input, { workspace, session, emit, ...copy }) => (emit({ at: 1 }), [workspace, session, copy.signal.aborted]), { effect: 'read' });
      tool('inner', () => {}, { effect: 'internal', concurrent: true, execute: () => ({ isError: true, content: [
        { type: 'text', text: 'a' }, { type: 'image', mimeType: 'image/png', data: 'AAAA' },
        { type: 'ui', block: { kind: 'code' } }, { type: 'text', text: 'b' }] }) });
      tool('gone', () => {})();
      tool('misuse', ({ name }) => { try { tool(name, () => {}); } catch (error) { return error.message; } });`);
    expect(host.contributions().tools.map(({ name, effect }) => [name, effect])).toEqual([
      [getAlisioToolName('acme', 'look'), 'read'],
      [getAlisioToolName('acme', 'inner'), 'external'],
      [getAlisioToolName('acme', 'misuse'), 'external'],
    ]);
    const progress = [];
    const options = { caller: { sessionId: 's1' }, onProgress: (each) => progress.push(each) };
    const result = await host.callTool(getAlisioToolName('acme', 'look'), {}, options);
    expect([JSON.parse(result.content), progress]).toEqual([
      [fixture.path('work'), 's1', false],
      [{ data: { at: 1 } }],
    ]);
    expect(await host.callTool(getAlisioToolName('acme', 'inner'))).toEqual({
      ok: false,
      content: 'a\nb',
      images: [{ mimeType: 'image/png', data: 'AAAA' }],
      structured: { blocks: [{ kind: 'code' }] },
    });
    expect(await call('misuse', { name: 'look' })).toBe(`Duplicate tool: ${getAlisioToolName('acme', 'look')}`);
    expect(await call('misuse', { name: 'x'.repeat(52) })).toContain('at most 64');
    expect(fixture.logText()).toContain("does not support a tool's concurrent flag");
  });

  it('registers commands', async () => {
    const { host } = await startPlugin(
      `api.commands.register('say', async (text, { sessionId }) => text + sessionId, { argumentHint: '<text>' });`,
    );
    expect(host.contributions().commands).toMatchObject([{ name: 'acme:say', argumentHint: '<text>' }]);
    expect(await host.runCommand('acme:say', 'hi ', { caller: { sessionId: 's1' } })).toMatchObject({
      content: 'hi s1',
    });
  });

  it("translates events to Alisio's envelope and types", async () => {
    const { host, fixture, call } = await startPlugin(`const seen = [];
      api.events.on(() => { throw new Error('unheard'); });
      api.events.on((event) => seen.push({ ...event, frozen: Object.isFrozen(event) }));
      tool('seen', () => seen);`);
    const ids = { runId: 'r1', turnId: 't1' };
    const route = { modelId: 'one' };
    const toolCall = {
      id: 'c1',
      name: 'save',
      argumentsJson: '{}',
      status: 'denied',
      resultPreview: 'No.',
      durationMs: 5,
    };
    const approval = { ...ids, id: 'a1', kind: 'write', summary: 'May it?', status: 'rejected' };
    const runEndedEvent = { type: 'run.updated', run: { id: 'r1', status: 'done', outcome: null } };
    for (const event of [
      { type: 'run.created', run: { id: 'r1' }, at: 0 },
      { type: 'run.updated', run: { id: 'r1', status: 'running' } },
      { type: 'routing.decision', ...ids, route },
      { type: 'turn.delta', ...ids, text: 'Hi' },
      { type: 'tool.started', ...ids, call: toolCall, effect: 'write' },
      { type: 'approval.decided', approval },
      { type: 'tool.result', ...ids, call: toolCall },
      {
        type: 'turn.finished',
        turn: { id: 't1', runId: 'r1', status: 'done', text: 'Hi', usage, route, toolCalls: [] },
      },
      runEndedEvent,
      runEndedEvent,
      { type: 'run.updated', run: { id: 'r2', status: 'failed', error: 'Broke.' } },
    ])
      host.emit(event);
    const events = await call('seen');
    expect(events[0]).toMatchObject({
      schemaVersion: 1,
      runId: 'r1',
      timestamp: '1970-01-01T00:00:00.000Z',
      frozen: true,
    });
    expect(events.map(({ seq, type, data }) => [seq, type, data])).toEqual([
      [1, 'run_started', { model: 'auto' }],
      [2, 'model_changed', { model: 'one', previous: 'auto' }],
      [3, 'text_delta', { delta: 'Hi' }],
      [4, 'tool_started', { id: 'c1', name: 'save', arguments: '{}', effect: 'write' }],
      [5, 'approval_resolved', { id: 'c1', name: 'save', effect: 'write', decision: 'deny' }],
      [6, 'tool_completed', { id: 'c1', name: 'save', isError: true, durationMs: 5, preview: 'No.' }],
      [7, 'turn_completed', { turn: 1, tokens: 7, calls: 0, model: 'one', usage: { input: 3, output: 4 } }],
      [8, 'run_completed', { tokens: 7, text: 'Hi' }],
      [1, 'run_failed', { error: 'Broke.' }],
    ]);
    expect(fixture.logText()).not.toContain('Did you mean');
    expect(fixture.logText().match(/warn .* does not support Alisio's events session_context_injected/g)).toHaveLength(
      1,
    );
  });

  it('reports the turn of a child session as a separate run', async () => {
    const { host, call } = await startPlugin(`const seen = []; api.events.on((event) => seen.push(event));
      tool('seen', () => seen);`);
    const createTurn = (id, status) => ({
      id,
      runId: 'r1',
      status,
      text: 'Hi',
      usage,
      route: { modelId: id },
      toolCalls: [],
    });
    for (const event of [
      { type: 'run.created', run: { id: 'r1', sessionId: 'root' } },
      { type: 'turn.started', turn: createTurn('t1'), sessionId: 'root' },
      { type: 'turn.started', turn: createTurn('t2'), sessionId: 'child' },
      { type: 'turn.delta', runId: 'r1', turnId: 't2', text: 'Hi' },
      { type: 'session.compacted', runId: 'r1', sessionId: 'child', replaced: 1, reports: [] },
      { type: 'turn.finished', turn: createTurn('t2', 'cancelled') },
      { type: 'turn.finished', turn: createTurn('t1', 'done') },
    ])
      host.emit(event);
    expect(
      (await call('seen')).map(({ runId, sessionId, seq, type }) => `${runId} ${sessionId} ${seq} ${type}`),
    ).toEqual([
      'r1 root 1 run_started',
      't2 child 1 run_started',
      't2 child 2 text_delta',
      't2 child 3 compaction_completed',
      't2 child 4 run_cancelled',
      'r1 root 2 turn_completed',
    ]);
  });

  it('runs context, session and compaction hooks', async () => {
    const { host, call } = await startPlugin(`const seen = {};
      api.context.register(async () => 'context');
      api.session.onStart(async ({ reason, signal }) => reason + signal.aborted);
      api.session.onEnd(async ({ messages }) => void (seen.ended = messages));
      api.compaction.register({
        beforeCompact: async () => ({ instructions: 'Keep names.', outputFields: { names: 'Who.' } }),
        afterCompact: async ({ checkpointText, extracted, replaced }) =>
          ({ injectContext: checkpointText + extracted.names, report: { replaced } }),
      });
      tool('seen', () => seen);`);
    const session = { sessionId: 's1', model: 'one', reason: 'start', messages: [toolMessage] };
    expect((await host.hooks.context({})).texts).toMatchObject([{ text: 'context' }]);
    expect((await host.hooks.sessionStart(session)).texts).toMatchObject([{ text: 'startfalse' }]);
    await host.hooks.sessionEnd({ ...session, reason: 'exit' });
    expect(await call('seen')).toEqual({ ended: [translatedMessage] });
    const compaction = { ...session, reason: 'auto' };
    const { fields, instructions } = await host.hooks.beforeCompaction(compaction);
    expect(instructions).toMatchObject([{ text: 'Keep names.' }]);
    expect(
      await host.hooks.afterCompaction({ ...compaction, fields, summary: 'Met ', extracted: { names: 'Ada' } }),
    ).toMatchObject({ texts: [{ text: 'Met Ada' }], reports: [{ report: { replaced: 1 } }] });
  });

  it('resolves resource directories relative to the entry', async () => {
    const files = { 'prompts/greet.md': '---\ndescription: Greets.\n---\nSay hello.' };
    const { host, fixture, call } = await startPlugin(
      `api.resources.prompts('../prompts'); api.resources.prompts('../prompts'); api.resources.agents('./absent');
      tool('list', () => api.resources.list('prompts'));`,
      { files },
    );
    expect(host.contributions().prompts).toMatchObject([{ name: 'greet', body: 'Say hello.' }]);
    expect(await call('list')).toEqual([{ plugin: 'acme', dir: fixture.path('plugins/plugin/prompts') }]);
    expect(fixture.logText()).toMatch(/warn plugin:acme .*absent/);
  });

  it('provides synchronous state and storage, paths and options, and no other optional member', async () => {
    const { host, call } = await startPlugin(`
      api.state.set('starts', (api.state.get('starts') ?? 0) + 1);
      const db = api.storage.sqlite(api.paths.state + '/deep/a.db');
      db.exec('CREATE TABLE IF NOT EXISTS t (n)');
      db.transaction(() => db.prepare('INSERT INTO t VALUES (?)').run(1));
      tool('facts', () => [api.state.get('starts'), db.prepare('SELECT count(*) AS n FROM t').get().n, api.options,
        Object.isFrozen(api.options.tags ?? api.options), ['views', 'apps', 'decisions', 'semantic', 'proof'].filter((key) => key in api)]);`);
    expect(await call('facts')).toEqual([1, 1, {}, true, []]);
    await host.configure('acme', { limit: 3, tags: ['a'] });
    expect(await call('facts')).toEqual([2, 2, { limit: 3, tags: ['a'] }, true, []]);
  });

  it('provides model and models only after setup', async () => {
    const { host, call } =
      await startPlugin(`const early = [await api.model.complete({}).catch((error) => error.message)];
      for (const work of [() => api.models.list(), () => api.sessions.get('s1')]) try { work(); } catch (error) { early.push(error.message); }
      tool('ask', async () => [early, await api.models.resolve('one'), (await api.models.list()).length,
        await api.model.complete({ system: 'S', messages: [{ role: 'user', text: 'Q' }], maxTokens: 9, reasoningEffort: 'minimal' })]);`);
    const complete = async ({ maxOutputTokens, effort }) => ({
      text: `${maxOutputTokens} ${effort}`,
      model: 'acme/one',
      usage,
    });
    host.bind({ models: { complete, list: () => [listing] } });
    expect(await call('ask')).toEqual([
      ['Model completion is', 'Model resolution is', 'Child sessions are'].map((subject) =>
        expect.stringContaining(`${subject} not available yet`),
      ),
      {
        reference: 'acme/one',
        provider: 'acme',
        profile: 'acme',
        providerName: 'Acme',
        model: { id: 'one', name: 'One' },
      },
      1,
      '9 low',
    ]);
  });

  it('registers providers', async () => {
    const { host } = await startPlugin(`api.providers.register({ id: 'parrot', name: 'Parrot',
      fields: [{ key: 'apiKey', label: 'Key', kind: 'secret' }, { key: 'tone', label: 'Tone', kind: 'text', defaultValue: 'dry' }],
      create: ({ profile, credentials }) => ({
        listModels: async () => [{ id: 'grey', name: 'Grey' }],
        async *stream({ instructions, messages, tools }) {
          yield { type: 'reasoning_delta', delta: 'Hm' };
          const text = JSON.stringify([profile, Object.keys(credentials), instructions, messages, tools]);
          yield { type: 'completed', message: { role: 'assistant', text, calls: [] }, usage: { input: 3, output: 4 } };
        } }) });`);
    expect(await host.providerModels('parrot')).toEqual([{ id: 'grey', label: 'Grey' }]);
    const tools = [{ name: 't', description: '', parameters: {} }];
    const request = { model: 'grey', system: 'S', messages: [toolMessage], tools };
    const chunks = [];
    for await (const chunk of host.streamModel('parrot', request, { values: { apiKey: 'a-long-key' } }))
      chunks.push(chunk);
    expect(chunks).toMatchObject([
      { type: 'reasoning', text: 'Hm' },
      { type: 'done', usage: { tokensIn: 3, tokensOut: 4 } },
    ]);
    expect(JSON.parse(chunks[1].message.text)).toEqual([
      { tone: 'dry', model: 'grey' },
      ['apiKey'],
      'S',
      [translatedMessage],
      [{ name: 't', description: '', inputSchema: {} }],
    ]);
  });

  it('provides session methods, which are synchronous except create and run', async () => {
    const { host, fixture, call } = await startPlugin(`tool('go', async () => {
      const { sessions } = api;
      const { id, provider, usage } = await sessions.create({ title: 'T', agent: 'scout', model: 'one', unknown: 1,
        permission: { write: 'deny' }, tools: { allow: ['*', 'run_process'], deny: ['list_files'] } });
      sessions.enqueue(id, 'More.'); sessions.setStatus(id, 'failed');
      return [provider, usage, (await sessions.run(id, 'Go.')).usage, sessions.get('none'), sessions.children('root')[0].id,
        sessions.ancestors(id), sessions.isRunning(id), sessions.capabilities(id), sessions.model(id), sessions.workspace(id), sessions.cancel(id)];
    });`);
    const capabilities = { write: false, process: true, approvals: false, readOnly: false };
    const info = {
      id: 'c1',
      parentId: 'root',
      providerId: 'acme',
      model: 'one',
      workspace: '/w',
      running: false,
      usage,
      capabilities,
    };
    const recordedCalls = [];
    const recordCall = (...args) => (recordedCalls.push(args.slice(0, -1)), info);
    host.bind({
      models: { list: () => [listing] },
      sessions: {
        ...{ spawn: recordCall, enqueue: recordCall, setStatus: recordCall, children: () => [info], cancel: () => 1 },
        get: (id) => (id === 'c1' ? info : undefined),
        run: async (id) => ({ id, status: 'completed', text: '', usage }),
      },
    });
    const counts = { input: 3, output: 4 };
    expect(await call('go')).toEqual([
      'acme',
      counts,
      counts,
      null,
      'c1',
      ['root'],
      false,
      capabilities,
      'one',
      '/w',
      1,
    ]);
    expect(recordedCalls).toMatchObject([
      [{ model: 'acme/one', effects: { write: 'deny' }, tools: { deny: expect.arrayContaining(['list_dir']) } }],
      ['c1', 'More.'],
      ['c1', 'failed'],
    ]);
    expect(fixture.logText()).toContain("does not support Alisio's tool run_process");
  });

  it('resolves ui prompts immediately when no prompt service is bound', async () => {
    const { host, call } = await startPlugin(`const options = [{ value: 'a', label: 'A' }, { value: 'b', label: 'B' }];
      api.ui.status('mood', 'fine');
      api.ui.panel('tree', { title: 'Tree', nodes: ({ sessionId }) => [{ id: 'n', label: sessionId, status: 'running' }],
        action: (action, id) => api.ui.status('mood', action + id) });
      tool('none', () => api.ui.select({ title: 'T', options: [] }));
      tool('ask', async () => [api.ui.interactive(), api.ui.open('s1'), await api.ui.select({ title: 'T', options }),
        Object.entries(await api.ui.askQuestions({ questions: [{ id: 'q', header: 'H', question: 'Q?', options }] }))]);`);
    expect(await call('ask')).toEqual([false, false, null, [['q', null]]]);
    host.bind({ prompts: { select: async () => 'a', ask: async () => ({ q: 'b' }), open: () => true } });
    expect(await call('ask')).toEqual([true, true, 'a', [['q', 'b']]]);
    expect(await call('none')).toBeNull();
    expect(await host.treeNodes('acme:tree', { caller: { sessionId: 's1' } })).toMatchObject([{ label: 's1' }]);
    await host.treeAction('acme:tree', 'cancel', 'n');
    expect(host.statuses()).toMatchObject([{ key: 'acme:mood', text: 'canceln' }]);
  });

  it('registers extensions, and warns about unsupported extension points', async () => {
    const members = `extensions: { mascot: { id: 'cat', render: ({ version }) => 'cat ' + version } },`;
    const { host, fixture } = await startPlugin(
      `const search = async (query) => [{ title: query, url: 'u', snippet: 's' }];
      api.extensions.register('websearch', { id: 'low', search: async () => [] });
      api.extensions.register('websearch', { id: 'high', search }, { priority: 1 });
      api.extensions.register('startup-screen', { id: 'hi', render: ({ plugins }) => [JSON.stringify(plugins[0].builtin)] });
      api.extensions.register('icon-theme', { id: 'icons' })();`,
      { members },
    );
    const getExtensionValue = async (...args) => (await host.useExtension(...args)).answer.value;
    expect(await getExtensionValue('mascot', { terminal, version: '2' })).toEqual(['cat 2']);
    expect(await getExtensionValue('websearch', { query: 'owls' })).toMatchObject([{ title: 'owls' }]);
    expect(await getExtensionValue('startup-screen', { terminal, plugins: [{ id: 'acme' }] })).toEqual(['false']);
    expect(fixture.logText()).toContain('warn plugin:acme dev3d does not support the extension point "icon-theme"');
  });
});
