import { expect, it } from 'vitest';
import { BINARY, createCliFixture, createToolPlugin } from './fixture.js';

const TEXT = 'A\x1b[2J\x9b31m\r\u202eB\u2028\nFORGED\n::error::forged ##[error]forged';
const LITERAL = JSON.stringify(TEXT);

it.each([
  'list',
  'validate ../plugins/acme.text --annotations',
  'config acme.text',
  'secret list acme.text',
  'grant acme.text',
  'models',
  'call acme_text_run --verbose',
])('prints no control character, forged line or workflow command from a plugin in "%s"', async (commandLine) => {
  const { startProgram } = createCliFixture(
    createToolPlugin('acme.text', `ctx.log('warn', ${LITERAL}); throw new Error(${LITERAL});`, {
      name: TEXT,
      description: TEXT,
      permissions: ['tools', 'settings', 'models'],
      settings: [{ key: 'title', label: TEXT, type: 'string', default: TEXT }],
      secrets: [{ key: 'token', label: TEXT }],
      contributes: { toolNames: ['run'], models: [{ id: TEXT, label: TEXT, providerId: 'openai', tier: 'small' }] },
      [TEXT]: 1,
    }),
  );
  const { status, stdout, stderr } = await startProgram(process.execPath, [BINARY, ...commandLine.split(' ')], {
    GITHUB_ACTIONS: 'true',
  }).ended;
  expect(status, stderr).toBe(commandLine.startsWith('call') ? 1 : 0);
  // The runner reads an annotation's message as data.
  const output = `${stdout}\n${stderr}`.replace(/^::warning file=.*/gm, (line) => line.replaceAll('##[', ''));
  expect(output).not.toMatch(/[^\P{Cc}\n\t]|[\u202e\u2028]|^FORGED|^\s*::error::|##\[/mu);
});

it('keeps the newlines of a result, and its exact value under --json', async () => {
  const { startProgram } = createCliFixture(createToolPlugin('acme.text', `return { ok: true, content: ${LITERAL} };`));
  const runCall = (...flags) =>
    startProgram(process.execPath, [BINARY, 'call', 'acme_text_run', ...flags], { GITHUB_ACTIONS: 'true' }).ended;
  expect((await runCall()).stdout).toContain('\nFORGED\n:\\u003aerror::forged ##\\u005berror]');
  expect(JSON.parse((await runCall('--json')).stdout).content).toBe(TEXT);
});
