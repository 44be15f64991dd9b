import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createAgentFixture } from './fixture.js';

/** What dev3d 0.1 stored for one hired role and one run, and what its `runs.get` and `runs.session` returned. */
function readFixture(workspacePath) {
  const text = readFileSync(new URL('documents-0.1.json', import.meta.url), 'utf8');
  return JSON.parse(text, (key, value) => (value === '/workspace' ? workspacePath : value));
}

it('opens the documents of 0.1 whenever they arrive, and keeps later turns if they arrive again', async () => {
  const { agent, host, hostFixture, model, run } = await createAgentFixture(['Second.']);
  const { documents, expected } = readFixture(hostFixture.path('work'));
  const { id, sessionId, workspacePath } = expected.run;
  expect(await agent.runs.list()).toEqual([]);
  await host.store.commit({ writes: documents });

  const otherAgent = model.agent(await hostFixture.host());
  expect(await Promise.all([agent, otherAgent].map(({ runs }) => runs.get(id)))).toEqual([expected.run, expected.run]);
  expect(await agent.runs.session(sessionId)).toEqual(expected.session);
  expect(await agent.runs.list({ workspacePath, userId: null })).toMatchObject([{ id }]);
  const second = await run({ sessionId });
  expect(second.turns).toMatchObject([{ roleId: 'writer', text: 'Second.' }]);

  await host.store.commit({ writes: documents });
  expect((await agent.runs.session(sessionId)).messages).toHaveLength(6);
  expect(await agent.runs.remove([id, second.id])).toBe(2);
  for (const collection of ['runs', 'run-steps', 'sessions', 'agent/sessions', 'agent/steps', 'agent/global-index'])
    expect(await host.store.keys(collection)).toEqual([]);
});

it('shows an unfinished run of 0.1 as interrupted, and leaves a corrupt one unchanged', async () => {
  const { agent, host, hostFixture } = await createAgentFixture([]);
  const { documents } = readFixture(hostFixture.path('work'));
  Object.assign(documents.find(({ collection }) => collection === 'runs').value.run, {
    status: 'running',
    endedAt: null,
  });
  const corrupt = { collection: 'runs', key: 'run_corrupt', value: { version: 1, run: {} } };
  await host.store.commit({ writes: [...documents, corrupt] });
  expect(await agent.runs.list()).toMatchObject([{ status: 'failed', error: expect.stringContaining('interrupted') }]);
  await expect(agent.runs.get(corrupt.key)).rejects.toMatchObject({ code: 'store-damaged' });
  expect(await host.store.get('runs', corrupt.key)).toEqual(corrupt.value);
});
