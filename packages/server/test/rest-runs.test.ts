import { expect, it } from 'vitest';
import {
  createToolCallReply,
  createContributingPlugin,
  startScriptedModel,
  createPlugin,
  createRole,
} from '../../agent/test/fixture.js';
import { createServerFixture } from './fixture.js';

const question = {
  id: 'tone',
  question: 'Which tone?',
  options: ['warm', 'dry'].map((value) => ({ value, label: value })),
};
const plugins = {
  desk: createPlugin(
    'acme.desk',
    `tool('send', async () => (await api.ui.ask({ questions: [${JSON.stringify(question)}] })).tone, 'external');`,
  ),
  team: createContributingPlugin('acme.team', { roleTemplates: [createRole('clerk')] }),
};

async function startRunFixture() {
  const { config } = await startScriptedModel([createToolCallReply('acme_desk_send'), 'Sent.']);
  const api = await createServerFixture(plugins, { config });
  const waitForPending = async (resource) => {
    await expect.poll(() => api.fetchJson(`GET /api/${resource}`)).toHaveLength(1);
    return (await api.fetchJson(`GET /api/${resource}`))[0];
  };
  return { ...api, waitForPending };
}

it('hires a role, starts a run, and answers its approval and its question', async () => {
  const { fetchJson, send, collectEvents, waitForPending } = await startRunFixture();
  const events = await collectEvents();
  expect(await send('POST /api/runs', { brief: 'Send it.', roleId: 'clerk' })).toMatchObject({ status: 409 });
  await fetchJson('POST /api/roles/clerk/hire');
  await fetchJson('POST /api/roles/clerk/grant', { tools: ['acme_desk_send'] });
  const { modelId } = await fetchJson('POST /api/route', { taskClass: 'coding', roleId: 'clerk' });
  expect(await fetchJson('GET /api/models')).toContainEqual(expect.objectContaining({ id: modelId, configured: true }));

  const { id } = await fetchJson('POST /api/runs', { brief: 'Send it.', roleId: 'clerk' });
  await fetchJson(`POST /api/approvals/${(await waitForPending('approvals')).id}`, { decision: 'once' });
  const questionRoute = `POST /api/questions/${(await waitForPending('questions')).id}`;
  expect(await send(questionRoute, { answers: { tone: 'loud' } })).toMatchObject({ status: 400 });
  await fetchJson(questionRoute, { answers: { tone: 'dry' } });

  await expect.poll(() => fetchJson('GET /api/runs?limit=1')).toMatchObject([{ id, status: 'done', outcome: 'Sent.' }]);
  expect((await fetchJson(`GET /api/runs/${id}`)).turns[0].toolCalls).toMatchObject([{ resultPreview: '"dry"' }]);
  expect(events.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['run.created', 'approval.requested', 'question.asked', 'turn.delta']),
  );
  expect(await fetchJson('POST /api/roles/clerk/revoke', { tools: ['acme_desk_send'] })).toMatchObject({
    allowedTools: [],
  });
  expect(await fetchJson('POST /api/roles/clerk/dismiss')).toMatchObject({ hiredAt: null });
});

it('cancels a run that waits, after which its approval cannot be answered', async () => {
  const { fetchJson, send, waitForPending } = await startRunFixture();
  const { id } = await fetchJson('POST /api/runs', { brief: 'Send it.' });
  const approval = await waitForPending('approvals');
  expect(await fetchJson(`POST /api/runs/${id}/cancel`)).toMatchObject({ status: 'cancelled' });
  expect(await send(`POST /api/approvals/${approval.id}`, { decision: 'once' })).toMatchObject({ status: 409 });
});
