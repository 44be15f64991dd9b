import http from 'node:http';
import net from 'node:net';
import { describe, expect, it, vi } from 'vitest';
import { RUNTIMES } from './api-plugins.js';
import { createHostFixture, createToolPlugin, listen, startHost } from './fixture.js';

const ID = 'acme.mail';
const ADA_TOKEN = 'tok-ada-0123456789abcdef';
const BOB_TOKEN = 'tok-bob-fedcba9876543210';

const mail = createToolPlugin(
  ID,
  {
    // Reversed, because a result is redacted.
    whoami: `return { token: [...(ctx.secrets.token ?? '')].reverse().join(''), shared: Object.keys(api.secrets),
      mailbox: ctx.settings.mailbox, region: ctx.settings.region, activationId };`,
    leak: `ctx.log('info', 'using ' + ctx.secrets.token); if (args.throws) throw new Error(ctx.secrets.token);
      return ctx.secrets.token;`,
    echo: `return args.text;`,
  },
  {
    top: 'const activationId = Math.random();',
    setup: `api.commands.register({ name: 'token', run: (_, ctx) => 'is ' + ctx.secrets.token });`,
    permissions: ['tools', 'settings'],
    settings: [
      { key: 'mailbox', label: 'Mailbox', type: 'string', default: 'inbox', scope: 'user' },
      { key: 'region', label: 'Region', type: 'string', default: 'eu' },
    ],
    secrets: [
      { key: 'token', label: 'Token', required: true, scope: 'user' },
      { key: 'appKey', label: 'Application key' },
    ],
  },
);

const callAs = (host, userId, tool, args = {}) => host.callTool(`acme_mail_${tool}`, args, { caller: { userId } });

async function identifyCaller(host, userId) {
  const { ok, content, fault } = await callAs(host, userId, 'whoami');
  if (!ok) return { fault };
  const identity = JSON.parse(content);
  return { ...identity, token: [...identity.token].reverse().join('') };
}

describe.each(RUNTIMES)('user-scoped values in the %s runtime', (isolation) => {
  it("gives each concurrent call its own user's values, without a restart", async () => {
    const { host } = await startHost({ mail }, { isolation });
    await host.setSecret(ID, 'token', ADA_TOKEN, { userId: 'ada' });
    const { activationId } = await identifyCaller(host, 'ada');
    await host.setSecret(ID, 'token', BOB_TOKEN, { userId: 'bob' });
    await host.configure(ID, { mailbox: 'archive' }, { userId: 'bob' });

    const identities = await Promise.all(['ada', 'bob', 'eve', 'ada'].map((userId) => identifyCaller(host, userId)));
    const ada = { token: ADA_TOKEN, mailbox: 'inbox', region: 'eu', shared: [], activationId };
    expect(identities).toEqual([
      ada,
      { ...ada, token: BOB_TOKEN, mailbox: 'archive' },
      { fault: 'not-connected' },
      ada,
    ]);
  });

  it("redacts a user's secret in results, errors and logs, but not in another user's data", async () => {
    const { fixture, host } = await startHost({ mail }, { isolation });
    await host.setSecret(ID, 'token', ADA_TOKEN, { userId: 'ada' });
    await host.setSecret(ID, 'token', BOB_TOKEN, { userId: 'bob' });
    expect((await callAs(host, 'ada', 'leak')).content).toBe('[secret]');
    expect((await callAs(host, 'ada', 'leak', { throws: true })).content).toContain('[secret]');
    expect((await host.runCommand('token', '', { caller: { userId: 'ada' } })).content).toBe('is [secret]');
    expect(fixture.logText()).toContain('using [secret]');
    expect(fixture.logText()).not.toContain(ADA_TOKEN);
    expect((await callAs(host, 'bob', 'echo', { text: ADA_TOKEN })).content).toBe(ADA_TOKEN);
  });
});

it('returns not-connected with a remediation, and keeps the record free of errors', async () => {
  const { host } = await startHost({ mail });
  const remediation = { action: 'set-secret', pluginId: ID, key: 'token', userId: 'ada' };
  const expected = { ok: false, fault: 'not-connected', problems: [{ code: 'not-connected', remediation }] };
  expect(await callAs(host, 'ada', 'whoami')).toMatchObject(expected);
  expect(await host.runCommand('token', '', { caller: { userId: 'ada' } })).toMatchObject(expected);
  expect(host.record(ID)).toMatchObject({ status: 'loaded', error: null, warnings: [], problems: [] });
  expect((await host.getUserRecord(ID, 'ada')).problems).toMatchObject([{ remediation }]);
});

it("never shares a secret between a user and a call without a user, but inherits the operator's settings", async () => {
  const { host } = await startHost({ mail });
  await host.setSecret(ID, 'token', ADA_TOKEN, { userId: 'ada' });
  expect(await identifyCaller(host, undefined)).toEqual({ fault: 'not-connected' });

  await host.setSecret(ID, 'token', 'tok-operator-0011223344');
  await host.configure(ID, { mailbox: 'team' });
  expect(await identifyCaller(host, undefined)).toMatchObject({ token: 'tok-operator-0011223344', shared: [] });
  expect(await identifyCaller(host, 'bob')).toEqual({ fault: 'not-connected' });
  expect(await identifyCaller(host, 'ada')).toMatchObject({ token: ADA_TOKEN, mailbox: 'team' });
  expect((await host.getUserRecord(ID, 'bob')).secrets[0]).toMatchObject({ key: 'token', set: false });
});

it('rejects a value that is not user-scoped, and an invalid user id', async () => {
  const { host } = await startHost({ mail });
  const options = { userId: 'ada' };
  await expect(host.configure(ID, { region: 'us' }, options)).rejects.toMatchObject({ code: 'invalid-setting' });
  await expect(host.setSecret(ID, 'appKey', ADA_TOKEN, options)).rejects.toMatchObject({ code: 'invalid-secret' });
  await expect(host.setSecret(ID, 'token', ADA_TOKEN, { env: 'TOKEN' })).rejects.toMatchObject({
    code: 'invalid-secret',
  });
  for (const userId of ['', null, 42, '\ud800']) {
    await expect(host.setSecret(ID, 'token', ADA_TOKEN, { userId })).rejects.toMatchObject({ code: 'invalid-user' });
    expect(await identifyCaller(host, userId)).toEqual({ fault: 'invalid-arguments' });
  }
});

it('applies a new, changed and deleted secret to another host', async () => {
  const fixture = createHostFixture({ mail });
  const [writer, reader] = [await fixture.host({ start: 'lazy' }), await fixture.host()];
  expect(await identifyCaller(reader, 'ada')).toEqual({ fault: 'not-connected' });
  await writer.setSecret(ID, 'token', ADA_TOKEN, { userId: 'ada' });
  await writer.setSecret(ID, 'token', BOB_TOKEN, { userId: 'bob' });
  expect(await identifyCaller(reader, 'ada')).toMatchObject({ token: ADA_TOKEN });

  await writer.setSecret(ID, 'token', 'tok-ada-rotated-99887766', { userId: 'ada' });
  await expect.poll(() => identifyCaller(reader, 'ada')).toMatchObject({ token: 'tok-ada-rotated-99887766' });
  await writer.configure(ID, { mailbox: 'archive' }, { userId: 'ada' });
  await writer.deleteUser('ada');
  await expect.poll(() => identifyCaller(reader, 'ada')).toEqual({ fault: 'not-connected' });
  expect((await reader.getUserRecord(ID, 'ada')).settings.mailbox).toBe('inbox');
  expect(await identifyCaller(reader, 'bob')).toMatchObject({ token: BOB_TOKEN });
});

it('loses no call of a user while the plugin is replaced', async () => {
  const { host } = await startHost({ mail });
  const userIds = Array.from({ length: 20 }, (_, index) => `user-${index}`);
  for (const userId of userIds) await host.setSecret(ID, 'token', `tok-${userId}-abcdefgh`, { userId });
  const replacement = host.configure(ID, { region: 'us' });
  const identities = await Promise.all(
    userIds.map(async (userId, index) => {
      await new Promise((resolve) => setTimeout(resolve, index * 5));
      return identifyCaller(host, userId);
    }),
  );
  await replacement;
  expect(identities.map(({ token }) => token)).toEqual(userIds.map((userId) => `tok-${userId}-abcdefgh`));
});

it("opens a public host that a user's setting names, for that user's calls, and never a private one", async () => {
  const port = await listen(http.createServer((_, response) => response.setHeader('connection', 'close').end('hello')));
  const proxy = http.createServer().on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  for (const name of ['all_proxy', 'ALL_PROXY', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, undefined);
  vi.stubEnv('http_proxy', `http://127.0.0.1:${await listen(proxy)}`);
  const plugin = createToolPlugin(
    ID,
    { get: `return (await fetch(args.url ?? ctx.settings.url)).text();` },
    {
      permissions: ['tools', 'settings'],
      settings: [{ key: 'url', label: 'URL', type: 'string', default: '', scope: 'user' }],
      access: { network: [{ setting: 'url' }] },
    },
  );
  // Every connection goes to the loopback proxy, so the public address is only classified.
  const resolveHost = async (name) => [name === 'public.test' ? '93.184.216.34' : '127.0.0.1'];
  const { host } = await startHost({ plugin }, { resolveHost });
  await host.configure(ID, { url: 'http://public.test' }, { userId: 'ada' });
  expect(await callAs(host, 'ada', 'get')).toMatchObject({ ok: true, content: 'hello' });
  const denied = { ok: false, problems: [{ code: 'access-denied' }] };
  expect(await callAs(host, 'eve', 'get', { url: 'http://public.test' })).toMatchObject(denied);
  for (const url of [`http://127.0.0.1:${port}`, `http://private.test:${port}`]) {
    await host.configure(ID, { url }, { userId: 'eve' });
    expect(await callAs(host, 'eve', 'get')).toMatchObject(denied);
  }
  vi.unstubAllEnvs();
});

it('names the NUL character in a secret that it rejects', async () => {
  const { host } = await startHost({ mail }, { start: 'lazy' });
  await expect(host.setSecret(ID, 'token', 'a\0b', { userId: 'ada' })).rejects.toMatchObject({
    code: 'invalid-secret',
    message: expect.stringContaining('NUL'),
  });
});
