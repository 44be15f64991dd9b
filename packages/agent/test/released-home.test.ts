import { readFileSync, symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { getToolContent } from '../../host/test/fixture.js';
import {
  createReleasedFixture,
  findFilesContaining,
  RELEASED_CREDENTIALS,
  RELEASED_HOME,
} from '../../host/test/released-home/index.js';
import { startScriptedModel } from './fixture.js';

const inspectPlugin = async (host) => JSON.parse(await getToolContent(host, 'acme_notes_inspect'));

/** A session continues only in its own workspace. */
function writeSessionFile(fixture) {
  const path = `store/sessions/${RELEASED_HOME.sessionId}.json`;
  fixture.write('home', {
    [path]: RELEASED_HOME.files[path].replace('"<workspace>"', JSON.stringify(fixture.path('work'))),
  });
}

async function expectReleasedData(host) {
  expect(await inspectPlugin(host)).toEqual({
    version: '1.1.0',
    title: 'Field notes',
    notes: ['first', 'second'],
    reversedToken: 'terces-desaeler',
  });
  expect(JSON.stringify(host.record('acme.notes').access)).toContain('notes.example');
  expect(await host.signerPolicy()).toEqual({ trustedKeys: [RELEASED_HOME.publicKey], signedOnly: true });
  expect(await host.catalogs()).toMatchObject([{ name: 'acme' }]);
  expect(await host.store.get('Invoices/2026', 'Nº 1/ü')).toEqual({ total: 12.5 });

  const model = await startScriptedModel(['The third answer.']);
  const agent = model.agent(host);
  expect(await agent.roles.hired('archivist')).toMatchObject({ id: 'archivist' });
  const runs = await agent.runs.list();
  expect(runs).toMatchObject([{ brief: 'The second question.' }, { brief: 'The first question.' }]);
  expect(await agent.runs.get(runs[1].id)).toMatchObject({ status: 'done', turns: [{ text: 'The first answer.' }] });
  return { model, agent };
}

it('opens with all of its data, and without plaintext credentials once it has a key', async () => {
  const fixture = createReleasedFixture();
  writeSessionFile(fixture);
  const host = await fixture.host({ encryptionKey: '1'.repeat(64) });
  const { model, agent } = await expectReleasedData(host);
  await agent.run({ brief: 'The third question.', sessionId: RELEASED_HOME.sessionId });
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/The first answer.*The second answer/);
  await host.rollback('acme.notes');
  expect(await inspectPlugin(host)).toMatchObject({ version: '1.0.0', notes: ['first', 'second'] });
  expect(findFilesContaining(fixture.path('home'), RELEASED_CREDENTIALS)).toEqual([]);
});

it('opens with all of its data where the database cannot be created', async () => {
  const fixture = createReleasedFixture();
  // Unlike a file mode, this also stops root: the database file cannot be created behind a dangling link.
  symlinkSync(fixture.path('missing/store.db'), fixture.path('home/store/store.db'));
  const host = await fixture.host();
  await expectReleasedData(host);
  await expect(host.disable('acme.notes')).rejects.toMatchObject({ code: 'store-unwritable' });
  for (const [path, text] of Object.entries(RELEASED_HOME.files))
    expect(readFileSync(fixture.path('home', path), 'utf8')).toBe(text);
});

it('imports the state and the end of a run that a released host writes after the migration', async () => {
  const fixture = createReleasedFixture();
  const lateFiles = Object.entries(RELEASED_HOME.files).filter(([path]) =>
    /^store\/(runs|run-steps|sessions|state)\//.test(path),
  );
  for (const [path, text] of lateFiles) {
    const { value } = JSON.parse(text);
    if (value.run) Object.assign(value.run, { status: 'running', outcome: null, endedAt: null });
    if (value.turns) value.turns = [];
    if (value.messages) value.messages.length = 1;
    if (value.notes) value.notes = '["first"]';
    fixture.write('home', { [path]: JSON.stringify({ version: 1, value }) });
  }
  const firstHost = await fixture.host();
  expect(await inspectPlugin(firstHost)).toMatchObject({ notes: ['first'] });
  expect(await (await startScriptedModel([])).agent(firstHost).runs.list()).toHaveLength(2);
  await firstHost.close();

  fixture.write('home', Object.fromEntries(lateFiles));
  writeSessionFile(fixture);
  const { model, agent } = await expectReleasedData(await fixture.host());
  await agent.run({ brief: 'The third question.', sessionId: RELEASED_HOME.sessionId });
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/The first answer.*The second answer/);
});
