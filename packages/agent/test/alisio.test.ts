import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { getAlisioToolName, createAlisioPlugin } from '../../host/test/foreign-plugins.js';
import { createHostFixture, getToolContent } from '../../host/test/fixture.js';
import { createToolCallReply, EMPTY_SUMMARY, createAgentFixture, startAgent, startScriptedModel } from './fixture.js';

const CALL_GO_TOOL = createToolCallReply(getAlisioToolName('acme', 'go'));
const isChild = ({ system }) => system.includes('CHILD');
/** The run's model calls the plugin's tool, and then answers with its result. */
const createRelayScript = (fallbackScript) => (request) =>
  !request.system.includes('Security') || isChild(request)
    ? fallbackScript(request)
    : request.messages.at(-1).role === 'tool'
      ? request.last
      : CALL_GO_TOOL;

/** An agent with an Alisio plugin that keeps the events it gets. */
async function startWithAlisioPlugin(script, setup = '', options = {}) {
  const source = `const seen = []; api.events.on((event) => seen.push(event)); tool('seen', () => seen); ${setup}`;
  const fixture = await createAgentFixture(script, {
    plugins: { acme: createAlisioPlugin('acme', source) },
    ...options,
  });
  const getReceivedEvents = async () =>
    JSON.parse(await getToolContent(fixture.host, getAlisioToolName('acme', 'seen')));
  const getEventData = async (typePattern) =>
    (await getReceivedEvents()).flatMap(({ type, data }) => (typePattern.test(type) ? { type, ...data } : []));
  return { ...fixture, getReceivedEvents, getEventData };
}

describe("an Alisio plugin's events", () => {
  it('describe a whole run, with the session id that its tools and hooks receive', async () => {
    const { run, getReceivedEvents, agent, host } = await startWithAlisioPlugin(
      [{ ...CALL_GO_TOOL, reasoning: 'Hm.' }, 'Saved.'],
      `let started; api.session.onStart(async ({ sessionId }) => void (started = sessionId));
      tool('go', (input, { session, emit }) => (emit('half'), [started, session]), { effect: 'write' });`,
      { attended: true },
    );
    host.observe({
      event: ({ type, approval }) => type === 'approval.requested' && agent.approvals.answer(approval.id, 'once'),
    });
    const { id: runId, sessionId, turns } = await run();
    const { id, name } = turns[0].toolCalls[0];
    const model = turns[0].route.modelId;
    expect(await getReceivedEvents()).toMatchObject(
      [
        ['run_started', {}],
        ['model_changed', { model }],
        ['reasoning_delta', { delta: 'Hm.' }],
        ['tool_started', { id, name, arguments: '{}', effect: 'write' }],
        ['approval_requested', { id, name, effect: 'write' }],
        ['approval_resolved', { id, name, decision: 'once' }],
        ['tool_progress', { id, data: 'half' }],
        ['tool_completed', { id, isError: false, preview: JSON.stringify([sessionId, sessionId]) }],
        ['text_delta', { delta: 'Saved.' }],
        ['turn_completed', { turn: 1, tokens: 30, calls: 1, model }],
        ['run_completed', { tokens: 30, text: 'Saved.' }],
      ].map(([type, data], index) => ({ schemaVersion: 1, runId, sessionId, seq: index + 1, type, data })),
    );
  });

  it("sum the cached tokens of a turn's model calls", async () => {
    const usage = { tokensIn: 100, tokensOut: 10, cachedTokensIn: 40 };
    const { run, getEventData } = await startWithAlisioPlugin(
      [
        { ...CALL_GO_TOOL, usage },
        { text: 'Done.', usage },
      ],
      "tool('go', () => 1, { effect: 'read' });",
    );
    await run();
    expect(await getEventData(/turn_completed/)).toMatchObject([{ usage: { input: 200, cachedInput: 80 } }]);
  });

  it('report failed hooks, retries, truncated responses and the step limit', async () => {
    const { run, getEventData } = await startWithAlisioPlugin(
      [
        { status: 500, headers: { 'retry-after': '0' } },
        { ...CALL_GO_TOOL, truncated: true },
      ],
      `api.session.onStart(() => { throw new Error('No memory.'); }); tool('go', () => 1, { effect: 'read' });`,
    );
    const { error, turns } = await run({ maxSteps: 1 });
    expect(await getEventData(/failed|retry|truncated|exceeded/)).toEqual([
      {
        type: 'plugin_hook_failed',
        source: 'acme',
        hook: 'onStart',
        error: expect.stringContaining('No memory.'),
        continued: true,
      },
      { type: 'request_retry', reason: expect.stringContaining('500') },
      { type: 'response_truncated', model: turns[0].route.modelId },
      { type: 'run_turns_exceeded', maxTurns: 1 },
      { type: 'run_failed', error },
    ]);
  });

  it.each([
    ['works', 'In short.', { type: 'compaction_completed', replaced: 5, plugins: { acme: { summary: 'In short.' } } }],
    ['fails', EMPTY_SUMMARY, { type: 'compaction_failed', error: expect.stringContaining('gave no summary') }],
  ])('report a compaction that %s', async (_, summary, end) => {
    const { run, getEventData } = await startWithAlisioPlugin(
      [CALL_GO_TOOL, CALL_GO_TOOL, summary, 'Done.'],
      `tool('go', () => 'word '.repeat(600), { effect: 'read' });
      api.compaction.register({ afterCompact: async ({ checkpointText }) => ({ report: { summary: checkpointText } }) });`,
      { limits: { compactAtTokens: 2000 } },
    );
    await run();
    expect(await getEventData(/^compaction/)).toMatchObject([
      { type: 'compaction_started', reason: 'auto', messages: 5 },
      end,
    ]);
  });
});

describe("an Alisio plugin's services", () => {
  it('provide context, completions and the conversation in a run', async () => {
    const { run, model, host } = await startWithAlisioPlugin(
      createRelayScript(({ system, last }) => `${system} ${last}`),
      `const ask = (text, more) => api.model.complete({ system: 'Echo', messages: [{ role: 'user', text }], ...more });
      api.context.register(async () => 'Tea is at four.');
      api.session.onStart(({ sessionId, model, signal }) => ask('start', { sessionId, model, signal }));
      api.session.onEnd(async ({ sessionId, model, messages, signal }) =>
        api.state.set('end', await ask(messages.map(({ role }) => role).join(), { sessionId, model, signal })));
      tool('end', () => api.state.get('end'));
      tool('go', async () => {
        const [{ reference, model }] = await api.models.list();
        return [(await api.models.resolve(model.id)).reference === reference, await ask('tool', { model: reference })];
      }, { effect: 'read' });`,
    );
    expect(await run()).toMatchObject({ outcome: '[true,"Echo tool"]', warnings: [] });
    expect(model.requests[1].system).toContain('Tea is at four.');
    expect(model.requests[1].messages[0].text).toContain('Echo start');
    expect(await getToolContent(host, getAlisioToolName('acme', 'end'))).toBe(
      '"Echo user,user,assistant,tool,assistant"',
    );
  });

  const delegateSource = `const delegate = async (parentId) => {
      const { sessions } = api;
      const { id } = await sessions.create({ parentId, title: 'Scout', agent: 'scout', instructions: 'CHILD', readOnly: true,
        model: sessions.model(parentId), workspace: sessions.workspace(parentId), tools: { allow: ['list_files'] }, maxTurns: 3 });
      return { ...(await sessions.run(id, 'Look.')), above: sessions.ancestors(id), rights: sessions.capabilities(id) };
    };
    tool('go', (input, { session }) => delegate(session), { effect: 'read' });
    api.commands.register('go', async (text, { sessionId }) => (await delegate(sessionId)).text);`;
  const childScript = createRelayScript(({ messages, last }) =>
    messages.length === 1 ? createToolCallReply('list_dir', { path: '.' }) : last,
  );

  it('run a narrowed child session for a tool', async () => {
    const { run, getReceivedEvents } = await startWithAlisioPlugin(childScript, delegateSource, {
      files: { 'tea.txt': '' },
    });
    const { outcome, sessionId } = await run();
    const child = JSON.parse(outcome);
    expect(child).toMatchObject({
      status: 'completed',
      text: expect.stringContaining('tea.txt'),
      usage: { input: 20, output: 10 },
      above: [sessionId],
      rights: { write: false, readOnly: true },
    });
    const runEvents = (await getReceivedEvents()).filter(({ type }) => type.startsWith('run_'));
    expect(runEvents.map((event) => [event.type, event.sessionId])).toEqual([
      ['run_started', sessionId],
      ['run_started', child.id],
      ['run_completed', child.id],
      ['run_completed', sessionId],
    ]);
  });

  it('let a child write outside a run only with both the grant and the allowed effect', async () => {
    const hostFixture = createHostFixture({
      acme: createAlisioPlugin(
        'acme',
        `api.commands.register('go', async (text, { sessionId: parentId }) =>
        (await api.sessions.run(api.sessions.spawn({ parentId, title: 'Writer' }).id, 'Write.')).text);`,
      ),
    });
    const host = await hostFixture.host();
    const { config } = await startScriptedModel(({ messages, last }) =>
      messages.length === 1 ? createToolCallReply('write_file', { path: 'out.txt', content: 'Tea' }) : last,
    );
    const tryWrite = async (workspace, allowOutsideRuns) => {
      await host.grant('acme', { workspace });
      const agent = startAgent(host, { env: {}, config, allowOutsideRuns });
      await host.runCommand('acme:go', '');
      await agent.close();
      return existsSync(hostFixture.path('work/out.txt'));
    };
    expect(await tryWrite('read', ['write'])).toBe(false);
    expect(await tryWrite('write', [])).toBe(false);
    expect(await tryWrite('write', ['write'])).toBe(true);
  });

  it('run one for a command, outside any run', async () => {
    const enqueueSource = `api.commands.register('tell', async (text, { sessionId }) => {
      api.sessions.enqueue(sessionId, text);
      return api.sessions.children(sessionId).map(({ title }) => title).join();
    });`;
    const { host, hostFixture } = await startWithAlisioPlugin(childScript, delegateSource + enqueueSource, {
      files: { 'tea.txt': '' },
    });
    expect((await host.runCommand('acme:go', '')).content).toContain('no tool "list_dir"');
    await host.grant('acme', { workspace: 'read' });
    expect(await host.runCommand('acme:go', '')).toEqual({ ok: true, content: expect.stringContaining('tea.txt') });
    await host.reload('acme');
    expect(await host.runCommand('acme:go', '')).toMatchObject({ ok: true });
    expect(await host.runCommand('acme:tell', 'Hello.')).toEqual({ ok: true, content: 'Scout,Scout,Scout' });
    expect(hostFixture.logText()).toContain('does not support enqueuing text for the calling session outside a run');
  });
});
