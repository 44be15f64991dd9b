import { createTestHost } from '@dev3d/testing';
import { expect, it, onTestFinished } from 'vitest';
import { scriptedModel } from './index.js';

const getExampleUrl = (name) => new URL(`../../../../examples/${name}`, import.meta.url);

async function startHostAndModel(name, script) {
  const host = await createTestHost(getExampleUrl(name));
  const model = await scriptedModel(script);
  onTestFinished(() => model.close().then(host.close));
  return { host, model };
}

it("tests a whole run with a plugin's tool", async () => {
  const { host, model } = await startHostAndModel('office-echo', [
    { calls: [{ name: 'dev3d_office_echo_echo', args: { text: 'tea' } }] },
    ({ last }) => `It said "${last}".`,
  ]);
  expect((await model.run(host, { brief: 'Echo tea', allow: ['external'] })).outcome).toBe('It said "echo: tea".');
});

it("hires the plugin's roles for its pipeline", async () => {
  const { host, model } = await startHostAndModel('cost-guard', ['The audit.', 'The report.']);
  expect((await model.run(host, { brief: 'Last week', pipelineId: 'spend-review' })).outcome).toBe('The report.');
  expect(model.requests[0].system).toContain('Cost-aware delegation');
});

it('fails the run immediately if the script ends early or throws', async () => {
  const { host, model } = await startHostAndModel('cost-guard', [() => expect(1).toBe(2)]);
  expect((await model.run(host, 'One')).error).toContain('expected 1 to be 2');
  expect((await model.run(host, 'Two')).error).toContain('The script ends after 1 replies, and this is request 2');
});
