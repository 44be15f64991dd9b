import { describe, expect, it } from 'vitest';
import {
  startAgent,
  createToolCallReply,
  listToolCalls,
  createContributingPlugin,
  createHostFixture,
  startScriptedModel,
  createAgentFixture,
  createPlugin,
  createRole,
} from './fixture.js';

const formatKeys = (value) => Object.keys(value).sort().join(' ');
const sortWords = (names) => names.split(' ').sort().join(' ');

describe('a run', () => {
  it('emits the specified events with the specified payloads, to plugins too', async () => {
    const listener = createPlugin(
      'acme.ears',
      `const briefs = []; api.on('run.created', ({ run }) => briefs.push(run.brief)); tool('briefs', () => briefs);`,
    );
    const { run, events, getEventsByType, model } = await createAgentFixture(
      [createToolCallReply('acme_ears_briefs'), 'Done.'],
      {
        plugins: { listener },
      },
    );
    await run();

    expect(model.requests[1].last).toBe('["Do the work."]');
    expect(events.map(({ type }) => type).join(' ')).toBe(
      'run.created run.updated stage.started turn.started routing.decision turn.timeline budget.updated ' +
        'tool.started tool.result turn.timeline turn.delta budget.updated turn.finished ' +
        'artifact.created stage.finished run.updated run.updated',
    );
    const first = (type) => getEventsByType(type)[0];
    expect(
      [
        first('run.created').run,
        first('stage.finished').stage,
        first('turn.finished').turn,
        first('tool.result').call,
        first('routing.decision').route,
        first('artifact.created').artifact,
        first('budget.updated'),
      ].map(formatKeys),
    ).toEqual(
      [
        'id brief request pipelineId status createdAt updatedAt endedAt stages budget workspaceId workspacePath objective tags outcome error sessionId usage warnings',
        'id runId spec status startedAt endedAt turnIds artifactIds summary participantRoleIds error',
        'id runId stageId employeeId roleId purpose route status startedAt endedAt usage text reasoning timeline toolCalls skills wroteFiles error',
        'id turnId name argumentsJson status resultPreview startedAt textOffset durationMs affectsPaths',
        'providerId modelId tier taskClass reason fallbacks considered',
        'id runId stageId employeeId kind title body createdAt',
        'type at runId limitUsd spentUsd',
      ].map(sortWords),
    );
    expect([first('run.created'), ...getEventsByType('run.updated')].map((event) => event.run.status)).toEqual([
      'queued',
      'running',
      'running',
      'done',
    ]);
  });

  it('stops when its budget is exhausted', async () => {
    const { run, getEventsByType } = await createAgentFixture(() => createToolCallReply('list_dir'), {
      model: { costPerMTokIn: 100_000 },
    });
    expect(await run({ budgetUsd: 2.5 })).toMatchObject({
      status: 'failed',
      budget: { limitUsd: 2.5, spentUsd: 3 },
      error: expect.stringContaining('The run has used up its budget of $2.5. Raise it with --budget'),
    });
    expect(getEventsByType('error')).toHaveLength(1);
  });

  it('with a budget of 0 uses only a free model', async () => {
    const free = await createAgentFixture(['Free.']);
    const paid = await createAgentFixture([], { model: { costPerMTokIn: 1 } });
    expect([(await free.run({ budgetUsd: 0 })).status, (await paid.run({ budgetUsd: 0 })).status]).toEqual([
      'done',
      'failed',
    ]);
    expect(paid.model.requests).toEqual([]);
  });

  it.each([
    [{ maxSteps: 3 }, 'limit of 3 model calls'],
    [{ runTokens: 40 }, 'limit of 40 tokens'],
  ])('on a free model that never stops is ended by %o', async (limits, message) => {
    const { run, model } = await createAgentFixture(() => createToolCallReply('list_dir'), { limits });
    expect(await run()).toMatchObject({ status: 'failed', error: expect.stringContaining(message) });
    expect(model.requests).toHaveLength(3);
  });

  it('is never credited by a negative price', async () => {
    const model = await startScriptedModel(['Done.'], { model: { costPerMTokIn: 1000 } });
    const models = [
      { id: 'refund', providerId: 'scripted', tier: 'standard', costPerMTokIn: -1000, capabilities: { tools: true } },
    ];
    const agent = model.agent(await createHostFixture({ p: createContributingPlugin('acme.p', { models }) }).host());
    expect((await agent.run({ brief: 'Go.' })).budget.spentUsd).toBe(0.01);
    await expect(agent.run({ brief: 'Go.', model: 'refund' })).rejects.toMatchObject({ code: 'unknown-model' });
  });

  it.each([
    [{ brief: ' ' }, /brief: It is empty/],
    [{ allow: ['all'] }, /allow\.0: /],
    [{ budgetUsd: -1 }, /budgetUsd: /],
    [{ role: 'x' }, /"role"/],
    [{ model: 'scripted/smal' }, /Did you mean "scripted\/small"/],
    [{ sessionId: 'x'.repeat(500) }, /There is no session/],
  ])('is rejected before it starts for %j', async (request, message) => {
    const { run, agent } = await createAgentFixture([]);
    await expect(run(request)).rejects.toThrow(message);
    expect(await agent.runs.list()).toEqual([]);
  });
});

describe('a role', () => {
  const skills = ['style', 'unused'].map((id) => ({
    id,
    name: id,
    description: `About ${id}.`,
    body: `The ${id} rules.`,
  }));
  const roleTemplates = [
    createRole('bare'),
    createRole('writer', {
      mission: 'Write well.',
      skillIds: ['style', 'stile'],
      allowedTools: ['read_file', 'count'],
    }),
  ];
  const plugins = { p: createPlugin('acme.p', `tool('count', () => 7);`, { contributes: { skills, roleTemplates } }) };

  it('is only a template until it is hired, and again once it is dismissed', async () => {
    const { run, agent } = await createAgentFixture(['Done.'], { plugins });
    const expectedMessage = 'Role "bare" is only a template of acme.p. To hire it, run: dev3d role hire bare';
    await expect(run({ roleId: 'bare' })).rejects.toMatchObject({ code: 'role-not-hired', message: expectedMessage });
    await agent.roles.hire('bare');
    await expect(agent.roles.hire('bare')).rejects.toMatchObject({ code: 'role-hired' });
    expect((await agent.roles.list()).map(({ id, hiredAt }) => [id, hiredAt !== null])).toEqual([
      ['bare', true],
      ['writer', false],
    ]);
    await agent.roles.dismiss('bare');
    await expect(run({ roleId: 'bare' })).rejects.toThrow(expectedMessage);
    await expect(run({ roleId: 'writr' })).rejects.toThrow('Did you mean "writer"?');
  });

  it('with only the three required fields runs, with no tool', async () => {
    const { run, hire, model } = await createAgentFixture(['Done.'], {
      plugins,
      model: { capabilities: { tools: false } },
    });
    await hire('bare');
    expect(await run({ roleId: 'bare' })).toMatchObject({ status: 'done', outcome: 'Done.', warnings: [] });
    expect(model.requests[0].body).not.toHaveProperty('tools');
  });

  it('gets its skills and only its tools, and receives suggestions for unknown names', async () => {
    const { run, hire, model, agent } = await createAgentFixture(
      [createToolCallReply('acme_p_count'), 'No.', createToolCallReply('acme_p_count'), 'Yes.'],
      { plugins },
    );
    await hire('writer');
    const first = await run({ roleId: 'writer' });
    expect(first.warnings).toEqual([
      'Role "writer" lists the tool "count", which nothing offers. Did you mean "acme_p_count"?',
      'Role "writer" lists the skill "stile", which nothing offers. Did you mean "style"?',
    ]);
    expect(first.turns[0]).toMatchObject({ skills: ['style'], toolCalls: [{ status: 'denied' }] });
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual(['read_file']);
    expect(model.requests[0].system).toMatch(/Write well\..*The style rules\.$/s);

    await expect(agent.roles.grant('writer', ['count'])).rejects.toThrow('Did you mean "acme_p_count"?');
    await agent.roles.grant('writer', ['acme_p_count']);
    expect((await agent.roles.revoke('writer', ['count', 'read_file'])).allowedTools).toEqual(['acme_p_count']);
    expect(listToolCalls(await run({ sessionId: first.sessionId }))).toMatchObject([
      { status: 'ok', resultPreview: '7' },
    ]);
    expect(model.requests[2].tools).toHaveLength(1);
  });

  it('gains nothing from a later version of its plugin', async () => {
    const { hire, hostFixture, host, agent } = await createAgentFixture([], {
      plugins: { p: createContributingPlugin('acme.p', { roleTemplates: [createRole('bare')] }) },
    });
    await hire('bare');
    hostFixture.write(
      'plugins/p',
      createContributingPlugin('acme.p', { roleTemplates: [createRole('bare', { allowedTools: ['write_file'] })] }),
    );
    await host.reload('acme.p');
    expect(await agent.roles.list()).toMatchObject([{ id: 'bare', allowedTools: [] }]);
  });

  it('that two plugins offer is hired by its full name', async () => {
    const both = Object.fromEntries(
      ['a', 'b'].map((name) => [
        name,
        createContributingPlugin(`acme.${name}`, { roleTemplates: [createRole('bare')] }),
      ]),
    );
    const { hire } = await createAgentFixture([], { plugins: both });
    await expect(hire('bare')).rejects.toThrow('Choose from: acme.a:bare, acme.b:bare.');
    expect(await hire('acme.b:bare')).toMatchObject([{ id: 'bare', pluginId: 'acme.b' }]);
  });
});

describe('stored runs and sessions', () => {
  it('survive a restart, and the session can be continued', async () => {
    const { run, agent, host, hostFixture, model } = await createAgentFixture([
      createToolCallReply('list_dir'),
      'First.',
      'Second.',
    ]);
    const first = await run();
    await agent.close();
    await host.close();
    await expect(run()).rejects.toMatchObject({ code: 'closed' });

    const next = model.agent(await hostFixture.host());
    expect(await next.runs.get(first.id)).toEqual(first);
    const second = await next.run({ brief: 'More.', sessionId: first.sessionId });
    expect(model.requests[2].messages.map(({ text }) => text)).toEqual([
      'Do the work.',
      '',
      'The directory is empty.',
      'First.',
      'More.',
    ]);
    expect(await next.runs.session(first.sessionId)).toMatchObject({
      runId: second.id,
      info: { status: 'completed', usage: { tokensIn: 30 } },
    });
  });

  it('keep the model that they were pinned to', async () => {
    const { run, model } = await createAgentFixture(() => 'Done.');
    const { sessionId } = await run({ model: 'scripted/nano' });
    await run({ sessionId });
    await run({ sessionId, model: 'scripted/max' });
    expect(model.requests.map((request) => request.model)).toEqual(['nano', 'nano', 'max']);
  });

  it('are listed newest first, in pages, skipping a corrupt one', async () => {
    const { run, agent, host } = await createAgentFixture(() => 'Done.');
    const ids = [];
    for (const brief of 'abcde') ids.push((await run({ brief })).id);
    await host.store.update('agent/runs', ids[3], () => ({ version: 99 }));
    const listBriefs = async (page) => (await agent.runs.list(page)).map(({ brief }) => brief).join('');
    expect([await listBriefs({ limit: 2 }), await listBriefs({ before: ids[2] })]).toEqual(['ec', 'ba']);
    await expect(agent.runs.get(ids[3])).rejects.toMatchObject({ code: 'store-damaged' });
  });

  it('can be removed, with the sessions that no later run has continued', async () => {
    const { run, agent, host } = await createAgentFixture(() => 'Done.');
    const [first, other] = [await run(), await run()];
    const second = await run({ sessionId: first.sessionId });

    expect(await agent.runs.remove([first.id, other.id, 'run_never'])).toBe(2);
    expect((await agent.runs.list()).map(({ id }) => id)).toEqual([second.id]);
    expect((await agent.runs.session(first.sessionId)).messages).toHaveLength(4);

    await agent.runs.remove([second.id]);
    for (const name of ['runs', 'steps', 'sessions', 'events', 'index', 'global-index'])
      expect(await host.store.keys(`agent/${name}`)).toEqual([]);
  });

  it('are all kept if one to remove is active in any process', async () => {
    const { run, agent, hostFixture, model } = await createAgentFixture(['Done.', { fault: 'hang' }]);
    const ids = [(await run()).id, (await agent.runs.start({ brief: 'Go.' })).id];
    for (const { runs } of [agent, model.agent(await hostFixture.host())])
      await expect(runs.remove(ids)).rejects.toMatchObject({ code: 'run-active' });
    await expect(agent.runs.remove(ids[0])).rejects.toMatchObject({ code: 'invalid-request' });
    expect(await agent.runs.list()).toHaveLength(2);
  });

  it('let only one run at a time use a session, and only in its workspace', async () => {
    const { run, agent, hostFixture, model } = await createAgentFixture(['First.', { fault: 'hang' }]);
    const { sessionId } = await run();
    const otherAgent = model.agent(await hostFixture.host());
    const starts = await Promise.allSettled(
      [agent, otherAgent].map(({ runs }) => runs.start({ brief: 'More.', sessionId })),
    );
    expect(starts.map(({ reason }) => reason?.code).sort()).toEqual(['session-busy', undefined]);
    expect(await agent.runs.list()).toHaveLength(2);
    const [loser, { value }] = starts[0].value ? [otherAgent, starts[0]] : [agent, starts[1]];
    expect(await loser.runs.cancel(value.id)).toMatchObject({ status: 'cancelled' });

    const elsewhere = startAgent(await hostFixture.host({ workspaceRoot: hostFixture.path('plugins') }), {
      config: model.config,
    });
    await expect(elsewhere.run({ brief: 'More.', sessionId })).rejects.toThrow(
      `belongs to the workspace ${hostFixture.path('work')}`,
    );
  });

  it('show a run as cancelled when its agent closes under it', async () => {
    const { agent, model } = await createAgentFixture([{ fault: 'hang' }]);
    const { id, status } = await agent.runs.start({ brief: 'Go.' });
    expect([status, model.requests]).toEqual(['queued', []]);
    await agent.close();
    expect((await agent.runs.get(id)).status).toBe('cancelled');
  });
});
