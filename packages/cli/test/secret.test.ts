import { describe, expect, it } from 'vitest';
import { shouldTestWith } from '../../host/test/prerequisites.js';
import { BINARY, createCliFixture, createToolPlugin } from './fixture.js';

// The host redacts a secret in results, so the tool returns its characters separately.
const plugin = createToolPlugin(
  'acme.api',
  `return { ok: true, content: JSON.stringify([...((args.text ? process.env[args.text] : api.secrets.token) ?? '')]) };`,
  { secrets: [{ key: 'token', label: 'API token' }] },
);
const readSecretInPlugin = async ({ json }, args = '{}') =>
  JSON.parse((await json('call', 'acme_api_run', args)).content).join('');

it('stores stdin without its trailing newline, lists it without its value, and removes it', async () => {
  const fixture = createCliFixture(plugin);
  const stored = await fixture.pipe('first\nsecond\n\r\n', 'secret', 'set', 'acme.api', 'token', '--env', 'TOKEN');
  expect(stored).toEqual({ status: 0, stdout: 'Stored the secret token for acme.api.\n', stderr: '' });
  expect(await readSecretInPlugin(fixture)).toBe('first\nsecond\n');
  expect(await readSecretInPlugin(fixture, '{"text":"TOKEN"}')).toBe('first\nsecond\n');
  expect(await fixture.json('secret', 'list', 'acme.api')).toEqual([
    { key: 'token', label: 'API token', required: false, set: true },
  ]);
  await fixture.run('secret', 'remove', 'acme.api', 'token');
  expect((await fixture.run('secret', 'list', 'acme.api')).stdout).toMatch(/token +not set/);
});

it.each([['token', 'hunter22'], ['token=hunter22'], ['token', '--value=hunter22']])(
  'rejects a value in the arguments (%s %s), and does not repeat it',
  async (...args) => {
    const { status, stdout, stderr } = await createCliFixture(plugin).run('secret', 'set', 'acme.api', ...args);
    expect(status).toBe(2);
    expect(stdout + stderr).not.toContain('hunter22');
  },
);

it.each([
  ['empty', '\n'],
  ['not UTF-8', Buffer.from('\ufeffhunter22', 'utf16le')],
])('rejects input that is %s', async (cause, input) => {
  const { status, stderr } = await createCliFixture(plugin).pipe(input, 'secret', 'set', 'acme.api', 'token');
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(cause) });
});

describe.runIf(shouldTestWith('python3'))('on a terminal (needs python3)', () => {
  const IN_TERMINAL = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
  const inTerminal = (fixture, args, env = {}) =>
    fixture.startProgram('python3', ['-c', IN_TERMINAL, process.execPath, BINARY, ...args], { TERM: 'xterm', ...env });

  async function typeSecret(fixture, keys) {
    const { child, output, ended } = inTerminal(fixture, ['secret', 'set', 'acme.api', 'token']);
    await expect.poll(() => output.stdout).toContain('(hidden): ');
    child.stdin.write(keys);
    return ended;
  }

  it('hides what is typed, and honours backspace', async () => {
    const fixture = createCliFixture(plugin);
    const { status, stdout } = await typeSecret(fixture, 'hunter2x\x7f2\r');
    expect(status).toBe(0);
    expect(stdout).not.toContain('hunter');
    expect(await readSecretInPlugin(fixture)).toBe('hunter22');
  });

  it.each([
    ['Ctrl-C', 'hunter\x03', 'Cancelled'],
    ['a paste of several lines', 'hunter\r22\r', 'one line'],
  ])('stores nothing after %s', async (_, keys, message) => {
    const fixture = createCliFixture(plugin);
    expect(await typeSecret(fixture, keys)).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });
    expect(await readSecretInPlugin(fixture)).toBe('');
  });

  it('uses colour, unless NO_COLOR is set', async () => {
    const fixture = createCliFixture(plugin);
    const args = ['secret', 'list', 'acme.api'];
    expect((await inTerminal(fixture, args).ended).stdout).toContain('\x1b[2mKEY');
    expect((await inTerminal(fixture, args, { NO_COLOR: '1' }).ended).stdout).not.toContain('\x1b');
  });
});
