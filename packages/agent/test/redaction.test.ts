import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createToolCallReply, listToolCalls, createAgentFixture, createPlugin } from './fixture.js';

const TOKEN = 'tok_FAKE9a8b7c6d5e4f3a2b';
const PIN = 4815162342;

const startFixture = (script, options = {}) =>
  createAgentFixture(script, {
    plugins: { db: createPlugin('acme.db', `tool('save', () => 'saved', 'write');`) },
    host: { isolation: 'inline', secrets: { 'acme.db': { token: TOKEN, pin: String(PIN), password: 'postgres' } } },
    ...options,
  });

it("executes an approved call unchanged, and redacts a plugin's secret in events and the stored run", async () => {
  const content = `image: postgres:16\ntoken: ${TOKEN}\n`;
  const script = [
    createToolCallReply('write_file', { path: 'a.yml', content }),
    createToolCallReply('read_file', { path: 'a.yml' }),
    `Wrote ${TOKEN} t`,
  ];
  const { agent, hostFixture, model, events, getEventsByType, run } = await startFixture(script, { attended: true });
  agent.observe(({ type, approval }) => type === 'approval.requested' && agent.approvals.answer(approval.id, 'once'));
  const { id, sessionId } = await run();
  expect(readFileSync(hostFixture.path('work/a.yml'), 'utf8')).toBe(content);
  expect(model.requests[2].last).toBe(content);
  expect(
    getEventsByType('turn.delta')
      .map(({ text }) => text)
      .join(''),
  ).toBe('Wrote [secret] t');
  const recorded = JSON.stringify([events, await agent.runs.get(id), await agent.runs.session(sessionId)]);
  expect(recorded).toContain('image: postgres:16');
  expect(recorded).not.toContain('FAKE');
});

it('resumes a redacted session with valid arguments, and rejects a call that would write the mask', async () => {
  const script = [
    createToolCallReply('acme_db_save', { token: TOKEN, pin: PIN }),
    'Saved.',
    createToolCallReply('acme_db_save', { token: '[secret]' }),
    createToolCallReply('acme_db_save', { token: 'other' }),
    'Saved again.',
  ];
  const { agent, run } = await startFixture(script);
  const { sessionId } = await run({ allow: ['write'] });
  const { calls } = (await agent.runs.session(sessionId)).messages.find(({ role }) => role === 'assistant');
  expect(JSON.parse(calls[0].arguments)).toEqual({ token: '[secret]', pin: '[secret]' });
  expect(listToolCalls(await run({ sessionId, allow: ['write'] }))).toMatchObject([
    { status: 'error', resultPreview: expect.stringContaining('was not run') },
    { status: 'ok' },
  ]);
});

// Each offset of a line this dense falls inside a secret, or next to one.
const DENSE_LINE = `${TOKEN} `.repeat(3_000);
const FRAGMENT = /tok_|FAKE|9a8b|7c6d|5e4f|3a2b/;

it.each([
  ['a tool result', [createToolCallReply('read_file', { path: 'a.txt' }), 'Read.']],
  ['a search match', [createToolCallReply('search_files', { query: 'needle' }), 'Found.']],
  ["a stage's summary", [`Long answer: ${DENSE_LINE.slice(0, 1_000)}(the end.)`]],
])('stores no part of a secret when it truncates %s', async (_, script) => {
  const { agent, hostFixture, events, run } = await startFixture(script);
  hostFixture.write('work', { 'a.txt': `First line: ${DENSE_LINE}the needle is here ${DENSE_LINE}(the end.)` });
  const { id, sessionId } = await run();
  const recorded = JSON.stringify([events, await agent.runs.get(id), await agent.runs.session(sessionId)]);
  expect(recorded).toContain('[secret] [secret]');
  expect(FRAGMENT.exec(recorded)?.[0]).toBeUndefined();
});
