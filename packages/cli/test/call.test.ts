import { once } from 'node:events';
import { expect, it } from 'vitest';
import { createEchoPlugin, createCliFixture, createToolPlugin } from './fixture.js';

const echoPlugin = createEchoPlugin('acme.echo');
const blockingPlugin = createToolPlugin('acme.slow', `ctx.log('info', 'waiting'); await new Promise(() => {});`);

it('prints the result alone on stdout, and what the plugin prints on stderr', async () => {
  const { run, json } = createCliFixture(
    createToolPlugin('acme.loud', `console.log('noise'); return { ok: true, content: 'hi' };`),
  );
  expect(await run('call', 'acme_loud_run')).toEqual({
    status: 0,
    stdout: 'hi\n',
    stderr: expect.stringMatching(/plugin:acme\.loud +noise/),
  });
  expect(await json('call', 'acme_loud_run')).toMatchObject({ ok: true, content: 'hi' });
});

it('starts only the plugin that has the tool', async () => {
  const { run } = createCliFixture({
    ...echoPlugin,
    ...createEchoPlugin('acme.other'),
    'plugins/acme.other/index.mjs': `export function activate(api) { api.log('info', 'other started'); }`,
  });
  expect((await run('call', 'acme_echo_run', '--verbose')).stderr).not.toContain('other started');
  expect((await run('list', '--verbose')).stderr).toContain('other started');
});

it('fails with status 1 for a misspelt tool or invalid arguments', async () => {
  const { run } = createCliFixture(echoPlugin);
  expect(await run('call', 'acme_echo_rnu')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('"acme_echo_run"'),
  });
  const invalidCall = await run('call', 'acme_echo_run', '{"text":1}', '--json');
  expect(invalidCall.status).toBe(1);
  expect(JSON.parse(invalidCall.stdout)).toMatchObject({ ok: false, content: expect.stringContaining('text') });
});

it.each([['{text:hi}'], ['[]'], ['{}', '--timeout', '5s'], ['{}', '--timeout', '0']])(
  'takes %s %s %s as wrong usage',
  async (...args) => {
    expect(await createCliFixture(echoPlugin).run('call', 'acme_echo_run', ...args)).toMatchObject({
      status: 2,
      stdout: '',
    });
  },
);

it('transfers megabytes from stdin to a pipe without truncation', async () => {
  const text = 'é\r\n'.repeat(200_000) + 'x'.repeat(2_000_000);
  const { stdout } = await createCliFixture(echoPlugin).pipe(
    `\ufeff${JSON.stringify({ text })}`,
    'call',
    'acme_echo_run',
    '-',
  );
  expect(stdout === `${text}\n`).toBe(true);
});

it('exits without an error when stdout is closed early', async () => {
  const { start } = createCliFixture(createToolPlugin('acme.big', `return { ok: true, content: 'x'.repeat(2e6) };`));
  const { child, ended } = start('call', 'acme_big_run');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

it('times out after --timeout', async () => {
  const { status, stderr } = await createCliFixture(blockingPlugin).run('call', 'acme_slow_run', '--timeout', '1500');
  expect(status).toBe(1);
  expect(stderr).toMatch(/error: .*1,?500/);
});

it.skipIf(process.platform === 'win32')('cancels the call at Ctrl-C', async () => {
  const { child, output, ended } = createCliFixture(blockingPlugin).start('call', 'acme_slow_run');
  await expect.poll(() => output.stderr).toContain('waiting');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/cancel/i) });
});

it("escapes a plugin's control sequences, and keeps them exact in JSON", async () => {
  const text = '\x1b]0;title\x07\x9b2J\rover\u202e';
  const quoted = JSON.stringify(text);
  const { run, json } = createCliFixture(
    createToolPlugin('acme.rude', `ctx.log('warn', ${quoted}); return { ok: true, content: ${quoted} };`, {
      settings: [{ key: 'mood', label: text, type: 'string', default: text }],
      [text]: true,
    }),
  );
  const commands = [['call', 'acme_rude_run'], ['list'], ['config', 'acme.rude'], ['validate', '../plugins/acme.rude']];
  for (const args of [...commands, ['list', '--json']]) {
    const { stdout, stderr } = await run(...args);
    expect(stdout).toContain('\\u009b');
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }
  expect((await json('call', 'acme_rude_run')).content).toBe(text);
});
