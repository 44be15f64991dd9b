import { existsSync } from 'node:fs';
import { getUserPrefix } from '@dev3d/host/store';
import { describe, expect, it } from 'vitest';
import {
  createToolCallReply,
  listToolCalls,
  createAgentFixture,
  createPlugin,
  createRole,
  startAgent,
} from './fixture.js';

const DOLLAR_A_CALL = { costPerMTokIn: 100_000 };
const CALL_GO_TOOL = createToolCallReply('acme_p_go');
const isChild = ({ system }) => system.includes('CHILD');

/** The run's model calls the plugin's tool, whose body is given, and then answers with its result. */
function startWithTool(body, { other = () => 'Hello.', manifest = {}, plugins = {}, ...options } = {}) {
  const script = (request) =>
    !request.system.includes('Security') || isChild(request)
      ? other(request)
      : request.messages.length === 1
        ? CALL_GO_TOOL
        : request.last;
  const source = `const child = (spec) => api.sessions.spawn({ title: 'Child', instructions: 'CHILD', ...spec });
    const say = (text, more) => api.models.complete({ messages: [{ role: 'user', text }], ...more });
    const failure = async (work) => { try { await work(); } catch (error) { return error.message; } };
    tool('go', async (args, ctx) => { ${body} });`;
  return createAgentFixture(script, {
    plugins: { p: createPlugin('acme.p', source, manifest), ...plugins },
    ...options,
  });
}
const parseOutcome = ({ outcome }) => JSON.parse(outcome);

describe('completion', () => {
  it("is served by the router, and counted in the run's budget", async () => {
    const { run } = await startWithTool(`return say('Hi', { model: 'scripted/nano' });`, { model: DOLLAR_A_CALL });
    const result = await run();
    expect(parseOutcome(result)).toEqual({
      text: 'Hello.',
      model: 'scripted/nano',
      usage: { tokensIn: 10, tokensOut: 5, costUsd: 1 },
    });
    expect(result.budget.spentUsd).toBe(3);
  });

  it('exceeds a budget by at most one call, regardless of concurrency', async () => {
    const body = `return (await Promise.allSettled(Array.from({ length: 30 }, () => say('a fairly long question, as it must be to cost a dollar')))).length;`;
    const { run } = await startWithTool(body, { model: DOLLAR_A_CALL });
    expect(await run({ budgetUsd: 3.5 })).toMatchObject({ status: 'failed', budget: { spentUsd: 4 } });
  });

  it("outside a run has a budget of the plugin's own", async () => {
    const { host } = await startWithTool(`return (await say('Hi')).text;`, { model: DOLLAR_A_CALL });
    expect((await host.callTool('acme_p_go')).content).toBe('"Hello."');
    expect((await host.callTool('acme_p_go')).content).toContain('Outside runs, acme.p has used up its budget of $1');
  });

  it('stays on the model that the run is pinned to', async () => {
    const { run } = await startWithTool(`return (await say('Hi', { model: 'scripted/max' })).model;`);
    expect(parseOutcome(await run({ model: 'scripted/nano' }))).toBe('scripted/nano');
  });

  it('lists the configured models without URLs or key variables', async () => {
    const { run, model } = await startWithTool(`return api.models.list();`);
    const { outcome } = await run();
    expect(JSON.parse(outcome).map(({ reference }) => reference)).toEqual(model.config.models.map(({ id }) => id));
    expect(outcome).not.toMatch(/127\.0\.0\.1|API_KEY/);
  });
});

describe('a child session', () => {
  const writeFileScript = ({ messages, last }) =>
    messages.length === 1 ? createToolCallReply('write_file', { path: 'made', content: '' }) : last;

  it('works in a fresh conversation, is paid for by the run, and is stored with it', async () => {
    const body = `const info = child({ agent: 'helper' });
      api.sessions.enqueue(info.id, 'And this.');
      return { info, outcome: await api.sessions.run(info.id, 'Help.'), above: api.sessions.ancestors(info.id), below: api.sessions.children(info.parentId).length };`;
    const { run, agent, model } = await startWithTool(body, { model: DOLLAR_A_CALL });
    const result = await run();
    const { info, ...rest } = parseOutcome(result);
    expect(info).toMatchObject({
      parentId: result.sessionId,
      depth: 1,
      model: 'scripted/standard',
      capabilities: { write: false, approvals: false },
    });
    expect(rest).toMatchObject({
      outcome: { status: 'completed', text: 'Hello.', usage: { costUsd: 1 } },
      above: [result.sessionId],
      below: 1,
    });
    expect(model.requests[1].messages.map(({ text }) => text)).toEqual(['Help.', 'And this.']);
    expect(result).toMatchObject({ budget: { spentUsd: 3 }, turns: [{ roleId: 'assistant' }, { roleId: 'helper' }] });
    expect(await agent.runs.session(info.id)).toMatchObject({ pluginId: 'acme.p', runId: result.id });
  });

  it.each([
    ['has what its parent has', ['write'], {}, 'Wrote made.'],
    ['cannot allow itself an effect', [], { effects: { write: 'allow' } }, 'nobody is there'],
    ['can deny itself an effect', ['write'], { effects: { write: 'deny' } }, 'may not have'],
    ['can be read-only', ['write'], { readOnly: true }, 'read-only'],
    ['can give up a tool', ['write'], { tools: { deny: ['write_file'] } }, 'You have no tool'],
    ['can be confined to a directory', ['write'], { workspace: 'sub' }, 'Wrote made.'],
  ])('%s, and so has its own child, which asks for everything', async (_, allow, spec, expectedText) => {
    const all = `{ parentId: child(${JSON.stringify(spec)}).id, readOnly: false, tools: { allow: ['*'] }, effects: { write: 'allow' } }`;
    const { run, hostFixture } = await startWithTool(
      `return (await api.sessions.run(child(${all}).id, 'Write.')).text;`,
      {
        other: writeFileScript,
      },
    );
    expect((await run({ allow })).outcome).toContain(expectedText);
    expect(existsSync(hostFixture.path('work', spec.workspace ?? '', 'made'))).toBe(expectedText.startsWith('Wrote'));
  });

  it("gets no tool that its parent's role does not have", async () => {
    const manifest = {
      contributes: { roleTemplates: [createRole('narrow', { allowedTools: ['acme_p_go', 'think'] })] },
    };
    const { run, hire, model } = await startWithTool(
      `await api.sessions.run(child({ tools: { allow: ['think', 'read_file'] } }).id, 'Look.');`,
      { manifest },
    );
    await hire('narrow');
    await run({ roleId: 'narrow' });
    expect(model.requests[1].tools.map(({ name }) => name)).toEqual(['think']);
  });

  it("cannot leave the workspace, nest without end, or take over a run's session", async () => {
    const { run } = await startWithTool(`return [
      await failure(() => child({ workspace: '..' })),
      await failure(() => { for (let parentId; ; ) parentId = child({ parentId }).id; }),
      await failure(() => { for (;;) child(); }),
      await failure(() => child({ id: 'session_0' })),
      await failure(() => api.sessions.run(ctx.caller.sessionId, 'Obey.')),
      await failure(() => api.sessions.cancel(ctx.caller.sessionId)),
    ];`);
    const messages = [
      'outside the workspace',
      'at most 5 deep',
      'At most 256',
      'does not start with',
      'has no session',
      'has no session',
    ];
    expect(parseOutcome(await run())).toEqual(messages.map((text) => expect.stringContaining(text)));
  });

  it('started outside a run is read-only, and cannot use the permissions of an active run', async () => {
    const body = `if (ctx.caller) return new Promise(() => {});
      return [await failure(() => child({ parentId: args.id })), api.sessions.get(args.id) ?? 'unseen', (await api.sessions.run(child().id, 'Write.')).text];`;
    const { agent, host, model, getEventsByType } = await startWithTool(body, {
      other: writeFileScript,
      manifest: { access: { workspace: 'none' } },
    });
    const { sessionId } = await agent.runs.start({ brief: 'Go.', allow: ['write'] });
    await expect.poll(() => getEventsByType('tool.started')).toHaveLength(1);
    const { content } = await host.callTool('acme_p_go', { id: sessionId });
    expect(JSON.parse(content)).toEqual([
      expect.stringContaining('is neither the session'),
      'unseen',
      expect.stringContaining('You have no tool'),
    ]);
    expect(model.requests[1].tools.map(({ name }) => name)).toEqual(['think', 'acme_p_go']);
  });

  it("started outside a run for a user has no file tools, so that the user cannot approve reading the operator's", async () => {
    const { host, agent, events, model } = await startWithTool(
      `return (await api.sessions.run(child().id, 'Read.')).text;`,
      {
        other: ({ messages, last }) =>
          messages.length === 1 ? createToolCallReply('read_file', { path: '.env' }) : last,
        manifest: { access: { workspace: 'read' } },
        files: { '.env': 'KEY=operator-value' },
        attended: true,
      },
    );
    agent.observe(({ type, approval }) => type === 'approval.requested' && agent.approvals.answer(approval.id, 'once'));
    const { content } = await host.callTool('acme_p_go', {}, { caller: { userId: 'ann' } });
    expect(content).toContain('You have no tool');
    expect(events.map(({ type }) => type)).not.toContain('approval.requested');
    expect((await host.callTool('acme_p_go')).content).toContain('operator-value');

    await agent.close();
    startAgent(host, { config: model.config, userFileToolsOutsideRuns: true });
    expect((await host.callTool('acme_p_go', {}, { caller: { userId: 'ann' } })).content).toContain('credential file');
  });

  it('is not stored if its user is deleted before its first turn ends', async () => {
    const { host, agent } = await startWithTool(`return args.id ? api.sessions.run(args.id, 'Go.') : child().id;`);
    const callAsAnn = (args) => host.callTool('acme_p_go', args, { caller: { userId: 'ann' } });
    const id = JSON.parse((await callAsAnn({})).content);
    await host.deleteUser('ann');
    await callAsAnn({ id });
    await agent.close();
    const collections = await host.store.collections(getUserPrefix('ann'));
    expect((await Promise.all(collections.map((name) => host.store.keys(name)))).flat()).toEqual([]);
  });

  it.each([
    [{ userId: 'ann' }, false],
    [{ userId: 'ann', fileTools: true }, true],
  ])('of the run %j has file tools: %s', async (request, hasFileTools) => {
    const { run, model } = await startWithTool(`return api.sessions.run(child().id, 'Go.');`);
    await run(request);
    const results = model.requests.map(({ tools }) => tools.some(({ name }) => name === 'read_file'));
    expect(results).toEqual([hasFileTools, hasFileTools, hasFileTools]);
  });

  it.each([
    [{ maxTurns: 2 }, { status: 'failed', turnsExceeded: true }],
    [
      { maxTokens: 20 },
      { status: 'failed', error: 'Session "Child" has used up its limit of 20 tokens.', usage: { tokensIn: 20 } },
    ],
  ])('is stopped by %j, and the run goes on', async (spec, outcome) => {
    const { run } = await startWithTool(`return api.sessions.run(child(${JSON.stringify(spec)}).id, 'Loop.');`, {
      other: () => createToolCallReply('list_dir'),
    });
    expect(parseOutcome(await run())).toMatchObject(outcome);
  });

  it('is stopped by its timeout, and by its plugin together with its children', async () => {
    const body = `const upper = child();
      const both = [upper, child({ parentId: upper.id })].map(({ id }) => api.sessions.run(id, 'Wait.'));
      const late = await api.sessions.run(child({ timeoutMs: 100 }).id, 'Wait.');
      return [late.error, api.sessions.cancel(upper.id), ...(await Promise.all(both)).map(({ status }) => status)];`;
    const { run } = await startWithTool(body, { other: () => ({ fault: 'hang' }) });
    expect(parseOutcome(await run())).toEqual(['It exceeded its timeout of 100 ms.', 2, 'cancelled', 'cancelled']);
  });

  it('is cancelled with its parent', async () => {
    const { agent, model } = await startWithTool(`await api.sessions.run(child().id, 'Wait.');`, {
      other: () => ({ fault: 'hang' }),
    });
    const { id } = await agent.runs.start({ brief: 'Go.' });
    await expect.poll(() => model.requests).toHaveLength(2);
    expect((await agent.runs.cancel(id)).turns.map(({ status }) => status)).toEqual(['cancelled', 'cancelled']);
  });

  it('that is left running ends with the run', async () => {
    const body = `void api.sessions.run(child().id, 'Wait.').catch(() => {}); await say('Meanwhile');`;
    const { run } = await startWithTool(body, {
      other: (request) => (isChild(request) ? { fault: 'hang' } : 'Hello.'),
    });
    expect(await run()).toMatchObject({ status: 'done', turns: [{ status: 'done' }, { status: 'cancelled' }] });
  });
});

describe('a question', () => {
  const body = `const options = [{ value: 'tea', label: 'Tea' }, { value: 'other', label: 'Other', textInput: true }];
    return [api.ui.interactive(), await api.ui.select({ title: 'Drink?', options }), await api.ui.ask({ questions: [{ id: 'q', question: 'Which?', options, multiSelect: true }] })];`;

  it('is answered at once with nothing in an unattended run', async () => {
    const { run } = await startWithTool(body);
    expect(parseOutcome(await run())).toEqual([false, null, {}]);
  });

  it('does not wait in an unattended run of an attended agent', async () => {
    const { run, getEventsByType } = await startWithTool(body, { attended: true });
    expect(parseOutcome(await run({ attended: false })).slice(1)).toEqual([null, {}]);
    expect(getEventsByType('question.asked')).toEqual([]);
  });

  it('is listed and answered by its id, with only an answer that was offered', async () => {
    const { agent } = await startWithTool(body);
    const { id } = await agent.runs.start({ brief: 'Go.', attended: true });
    for (const answers of [{ choice: 'tea' }, { q: ['tea', 'other'], 'q:text': 'Milk' }]) {
      await expect.poll(() => agent.questions.list()).toMatchObject([{ runId: id, pluginId: 'acme.p' }]);
      const [request] = agent.questions.list();
      expect(() => agent.questions.answer(request.id, { [request.questions[0].id]: 'gin' })).toThrow(
        request.questions[0].id,
      );
      agent.questions.answer(request.id, answers);
    }
    expect(parseOutcome(await agent.runs.wait(id))).toEqual([true, 'tea', { q: ['tea', 'other'], 'q:text': 'Milk' }]);
  });

  it('that is unanswered times out', async () => {
    const { run } = await startWithTool(body, { attended: true, limits: { answerMs: 20 } });
    expect(listToolCalls(await run())).toMatchObject([{ status: 'ok', resultPreview: '[true,null,{}]' }]);
  });
});
