import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestHost, validatePlugin } from '@dev3d/testing';

const PLUGIN_DIRECTORY = new URL('..', import.meta.url);

async function startHost(t, options) {
  const host = await createTestHost(PLUGIN_DIRECTORY, options);
  t.after(() => host.close());
  await host.callTool('save', { text: 'Deploys run from the release branch.' });
  await host.callTool('save', { text: 'The café API is limited to 10 requests a second.' });
  return host;
}

test('passes the checks that an installer makes', async () => {
  assert.deepEqual((await validatePlugin(PLUGIN_DIRECTORY)).errors, []);
});

test('finds a note by another form of a word, whatever punctuation is typed, after a restart', async (t) => {
  const host = await startHost(t);
  await host.reload(host.plugin.id);
  const search = async (query) => (await host.callTool('search', { query })).content;
  assert.equal(await search('"deploying" (NOT*'), '#1 Deploys run from the release branch.');
  assert.match(await search('cafe'), /^#2 /);
  assert.equal(await search('?!'), 'No note matches.');
});

test('adds a note once, lists and forgets by command', async (t) => {
  const host = await startHost(t);
  const runNotesCommand = async (text) => (await host.runCommand('notes', text)).content;
  assert.equal(await runNotesCommand('add  Deploys run from the release branch. '), 'Saved as #1.');
  assert.equal(await runNotesCommand('forget #2'), 'Forgot #2.');
  assert.equal(await runNotesCommand('find requests'), 'No note matches.');
  assert.equal(await runNotesCommand(''), '#1 Deploys run from the release branch.');
  assert.match(await runNotesCommand('forget two'), /no note "two"/);
});

test('reminds the agent of the notes that match its request, unless that is turned off', async (t) => {
  const request = { prompt: 'How do I deploy the app?' };
  const { texts } = await (await startHost(t)).hooks.context(request);
  assert.equal(texts[0].text, 'Notes from earlier work on this project:\n#1 Deploys run from the release branch.');
  assert.deepEqual((await (await startHost(t, { settings: { reminders: 0 } })).hooks.context(request)).texts, []);
});

test('keeps what a compaction extracts', async (t) => {
  const host = await startHost(t);
  const compaction = { sessionId: 's', reason: 'auto', messages: [] };
  const { fields } = await host.hooks.beforeCompaction(compaction);
  const extracted = { [fields[0].name]: ['Tests need Postgres 16.', '', 7] };
  const { reports } = await host.hooks.afterCompaction({ ...compaction, model: 'm', summary: '', fields, extracted });
  assert.equal(reports[0].report.summary, 'Notes saved: 1.');
  assert.equal((await host.runCommand('notes', 'find postgres')).content, '#3 Tests need Postgres 16.');
});

test('shows the latest notes in its panel, also after its weekly schedule', async (t) => {
  const host = await startHost(t);
  assert.equal((await host.triggerSchedule('optimize')).status, 'ok');
  const [{ items }] = await host.getPanelWidgets('latest');
  assert.ok(items.includes('Deploys run from the release branch.'));
});
