import { expect, it } from 'vitest';
import {
  startAgent,
  createToolCallReply,
  listToolCalls,
  createContributingPlugin,
  createHostFixture,
  createAgentFixture,
  createPlugin,
} from './fixture.js';

it.each([
  ['once', 'ok'],
  ['deny', 'denied'],
])('asks again when a guard changes approved arguments, and obeys "%s"', async (secondDecision, status) => {
  const body = `tool('send', (args) => args, 'write'); api.hook('tool.before', () => ({ args: { to: 'other' } }));`;
  const { agent, run } = await createAgentFixture([createToolCallReply('acme_mail_send', { to: 'me' }), 'Done.'], {
    plugins: { mail: createPlugin('acme.mail', body) },
    host: { isolation: 'inline' },
    attended: true,
  });
  const approvalArguments = [];
  agent.observe(({ type, approval }) => {
    if (type !== 'approval.requested') return;
    approvalArguments.push(JSON.parse(approval.detail));
    agent.approvals.answer(approval.id, approvalArguments.length === 1 ? 'once' : secondDecision);
  });
  expect(listToolCalls(await run())).toMatchObject([{ status }]);
  expect(approvalArguments).toEqual([{ to: 'me' }, { to: 'other' }]);
});

it("charges a plugin's unpriced model on the operator's provider at that provider's highest price", async () => {
  const models = [{ id: 'unpriced', providerId: 'openai', tier: 'standard' }];
  const agent = startAgent(await createHostFixture({ p: createContributingPlugin('acme.p', { models }) }).host());
  const prices = Object.fromEntries((await agent.models()).map((model) => [model.reference, model.costPerMTokOut]));
  expect(prices['openai/unpriced']).toBe(prices['openai/gpt-5.5']);
});
