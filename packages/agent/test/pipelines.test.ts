import { describe, expect, it } from 'vitest';
import { createContributingPlugin, createAgentFixture, createRole } from './fixture.js';

const getRoleName = ({ system }) => /You are (\w+)/.exec(system)[1];

/** Creates a fixture whose pipeline `work` has `stages`. By default, a role responds with its name and a count. */
async function createPipelineFixture(stages, { replies = {}, roles = {}, ...options } = {}) {
  const counts = {};
  const script = (request) => {
    const name = getRoleName(request);
    counts[name] = (counts[name] ?? 0) + 1;
    const reply = replies[name]?.[counts[name] - 1] ?? `${name} ${counts[name]}`;
    return typeof reply === 'function' ? reply() : reply;
  };
  const roleTemplates = ['lead', 'ann', 'bob', 'idle'].map((id) => createRole(id, roles[id]));
  const pipelines = [{ id: 'work', name: 'Work', stages: stages.map((stage) => ({ kind: 'plan', ...stage })) }];
  const fixture = await createAgentFixture(script, {
    plugins: { p: createContributingPlugin('acme.p', { roleTemplates, pipelines }) },
    ...options,
  });
  await fixture.hire('lead', 'ann', 'bob');
  const getPrompts = (name) =>
    fixture.model.requests.filter((request) => getRoleName(request) === name).map(({ last }) => last);
  return { ...fixture, getPrompts, runPipeline: (request = {}) => fixture.run({ pipelineId: 'work', ...request }) };
}
const listTurnTexts = ({ turns }) => turns.map(({ text }) => text);
const ALL_ROLES = ['lead', 'ann', 'bob'];

describe('a pipeline', () => {
  it("passes each stage's result to the next, routes each by its kind, and can be continued", async () => {
    const { runPipeline, getPrompts, run, model } = await createPipelineFixture([
      { name: 'Plan', roleIds: ['ann'] },
      { kind: 'report', name: 'Report', roleIds: ['lead'], instruction: 'Be brief.', produces: 'memo' },
    ]);
    const result = await runPipeline();
    expect(result).toMatchObject({
      status: 'done',
      outcome: 'lead 1',
      turns: [{ route: { taskClass: 'planning' } }, { route: { taskClass: 'summarize' } }],
      artifacts: [{ body: 'ann 1' }, { kind: 'memo', title: 'Report' }],
    });
    expect(getPrompts('lead')[0]).toMatch(/Do the work\..*Plan\nann 1.*Report\n\nBe brief\.\n\nProduce: memo/s);
    await run({ brief: 'Why?', sessionId: result.sessionId });
    expect(model.requests[2].messages.map(({ text }) => text)).toEqual(['Do the work.', 'lead 1', 'Why?']);
  });

  it('runs the roles of a parallel stage concurrently', async () => {
    let arrive;
    const both = new Promise((resolve) => (arrive = resolve));
    const replies = { ann: [() => both.then(() => 'late')], bob: [() => (arrive(), 'early')] };
    const { runPipeline } = await createPipelineFixture([{ mode: 'parallel', roleIds: ['ann', 'bob'] }], { replies });
    expect((await runPipeline()).outcome).toBe('## ann\nlate\n\n## bob\nearly');
  });

  it('stops the rest of a parallel stage when one role fails', async () => {
    const replies = { ann: [{ fault: 'hang' }], bob: [{ status: 400, text: 'No' }] };
    const { runPipeline } = await createPipelineFixture(
      [{ mode: 'parallel', roleIds: ['ann', 'bob'] }, { roleIds: ['lead'] }],
      {
        replies,
      },
    );
    expect(await runPipeline({ model: 'scripted/small' })).toMatchObject({
      error: 'Stage "plan" failed. scripted/small failed: it responded with status 400: No.',
      stages: [{ status: 'failed' }, { status: 'skipped' }],
      turns: [{ status: 'cancelled' }, { status: 'failed' }],
    });
  });

  it('debates for two rounds, and then the first role concludes', async () => {
    const { runPipeline, getPrompts, getEventsByType } = await createPipelineFixture([
      { mode: 'debate', roleIds: ALL_ROLES },
    ]);
    expect(listTurnTexts(await runPipeline())).toEqual(['ann 1', 'bob 1', 'ann 2', 'bob 2', 'lead 1']);
    expect(getPrompts('ann')[1]).toMatch(/^# What the others said\n## bob\nbob 1\n\nThis is round 2 of 2/);
    expect(getPrompts('lead')[0]).toMatch(/ann 1.*bob 1.*ann 2.*bob 2/s);
    expect(getEventsByType('speech')[0]).toMatchObject({
      fromEmployeeId: 'ann',
      toEmployeeIds: ['lead', 'bob'],
      text: 'ann 1',
      kind: 'argument',
    });
  });

  it('limits each debating role to its maxTurnsPerStage', async () => {
    const { runPipeline } = await createPipelineFixture([{ mode: 'debate', rounds: 1e9, roleIds: ALL_ROLES }], {
      roles: { ann: { maxTurnsPerStage: 1 } },
    });
    expect(listTurnTexts(await runPipeline())).toEqual(['ann 1', 'bob 1', 'bob 2', 'lead 1']);
  });

  it('revises until every reviewer approves', async () => {
    const replies = {
      ann: ['APPROVED', 'Fine.\n**Approved.**\n'],
      bob: ['Too long.\nNOT APPROVED', 'Verdict: approved'],
    };
    const { runPipeline, getPrompts } = await createPipelineFixture([{ mode: 'review-loop', roleIds: ALL_ROLES }], {
      replies,
    });
    expect(await runPipeline()).toMatchObject({ status: 'done', outcome: 'lead 2' });
    expect(getPrompts('lead')[1]).toContain('Too long.');
    expect(getPrompts('bob')[1]).toContain('lead 2');
  });

  it('fails where the reviewers never approve, and keeps the last draft', async () => {
    const { runPipeline } = await createPipelineFixture([
      { mode: 'review-loop', maxIterations: 1, roleIds: ['lead', 'ann'] },
    ]);
    expect(await runPipeline()).toMatchObject({
      status: 'failed',
      outcome: null,
      error: expect.stringContaining('not approved by ann'),
      artifacts: [{ body: 'lead 1' }],
    });
  });

  it('names the role that must be hired, before anything is spent', async () => {
    const { runPipeline, model } = await createPipelineFixture([
      { roleIds: ['lead'] },
      { name: 'Later', roleIds: ['idle'] },
    ]);
    await expect(runPipeline()).rejects.toThrow(/Stage "Later" cannot run\..*dev3d role hire idle/);
    await expect(runPipeline({ pipelineId: 'wrok' })).rejects.toThrow('Did you mean "work"?');
    expect(model.requests).toEqual([]);
  });

  it('continues after failed optional stages, and runs tagged stages only for their tags', async () => {
    const stages = [
      { roleIds: ['idle'], optional: true },
      { roleIds: ['ann'], optional: true },
      { roleIds: ['bob'], whenTags: ['ui'] },
      { roleIds: ['lead'], whenTags: ['api', 'db'] },
    ];
    const { runPipeline } = await createPipelineFixture(stages, { replies: { ann: [{ status: 400 }] } });
    const result = await runPipeline({ tags: ['db'], model: 'scripted/small' });
    expect([result.status, ...result.stages.map(({ status }) => status)]).toEqual([
      'done',
      'skipped',
      'failed',
      'skipped',
      'done',
    ]);
    expect(result.warnings).toHaveLength(2);
  });

  it('is stopped by its budget even in an optional stage', async () => {
    const { runPipeline } = await createPipelineFixture([{ roleIds: ['ann'] }, { roleIds: ['bob'], optional: true }], {
      model: { costPerMTokIn: 100_000 },
    });
    expect(await runPipeline({ budgetUsd: 1 })).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('budget of $1'),
    });
  });
});
