import { expect, it } from 'vitest';
import { createHostFixture, createToolPlugin } from './fixture.js';

const createExpectedProblem = (limit) =>
  expect.objectContaining({ code: 'limit-exceeded', remediation: { action: 'set-limit', pluginId: 'acme.a', limit } });

it.each([
  ['resultBytes', `return 'x'.repeat(5000);`],
  ['stateBytes', `api.state.set('key', 'x'.repeat(5000));`],
])('a call that exceeds %s has a problem', async (limit, run) => {
  const fixture = createHostFixture({ a: createToolPlugin('acme.a', { run }) });
  const host = await fixture.host({ limits: { [limit]: 2048 } });
  expect((await host.callTool('acme_a_run')).problems).toEqual([createExpectedProblem(limit)]);
});

it.each([
  ['registrations', 1, ''],
  ['activationMs', 300, 'for (;;);'],
])('an activation that exceeds %s has a problem on the record', async (limit, value, setup) => {
  const fixture = createHostFixture({ a: createToolPlugin('acme.a', { first: '', second: '' }, { setup }) });
  const host = await fixture.host({ limits: { [limit]: value } });
  expect(host.record('acme.a').problems).toEqual([createExpectedProblem(limit)]);
});
