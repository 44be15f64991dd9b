import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { expectHostError } from './assertions.js';
import { getToolContent, createHostFixture, startHost, createToolPlugin } from './fixture.js';

const TOKEN = 'tok/9f8e+7d6c"5b4a';
const secrets = [{ key: 'token', label: 'API token', required: true }];
const reverseText = (text) => [...text].reverse().join('');
const READ_REVERSED = 'return [...String(api.secrets.token ?? process.env[args.name])].reverse().join("");';

afterEach(() => void vi.unstubAllEnvs());

describe('a secret', () => {
  it('that is required and missing blocks the start, and the record includes the command', async () => {
    const { host } = await startHost({
      a: createToolPlugin('acme.one', { peek: READ_REVERSED }, { secrets }),
      b: createToolPlugin('acme.two', { peek: READ_REVERSED }),
    });
    expect(host.record('acme.one')).toMatchObject({
      status: 'error',
      error: expect.stringContaining('dev3d secret set acme.one token'),
      secrets: [{ key: 'token', set: false }],
    });
    expect(await host.setSecret('acme.one', 'token', TOKEN)).toMatchObject({
      status: 'loaded',
      secrets: [{ set: true }],
    });
    expect(reverseText(await getToolContent(host, 'acme_one_peek'))).toBe(TOKEN);
    expect(reverseText(await getToolContent(host, 'acme_two_peek'))).toBe('undefined');
    expect(await host.removeSecret('acme.one', 'token')).toMatchObject({ status: 'error', running: false });
  });

  it('is stored in one file that only its owner can read', async () => {
    const setup =
      'api.registerTool({ name: "told", description: "Uses " + api.secrets.token, parameters: {}, run() {} });';
    const { host, fixture } = await startHost({ a: createToolPlugin('acme.one', {}, { secrets, setup }) });
    await host.setSecret('acme.one', 'token', 'plain-secret-value');
    await host.close();
    const files = readdirSync(fixture.path('home'), { recursive: true }).map((name) =>
      join(fixture.path('home'), name),
    );
    const matchingFiles = files.filter(
      (file) => statSync(file).isFile() && readFileSync(file, 'utf8').includes('plain-secret-value'),
    );
    expect(matchingFiles).toEqual([fixture.path('home/store/store.db')]);
    if (process.platform !== 'win32')
      expect([matchingFiles[0], fixture.path('home/store')].map((path) => statSync(path).mode & 0o777)).toEqual([
        0o600, 0o700,
      ]);
  });

  it('can fill an environment variable, named by the operator or by the manifest', async () => {
    const { host } = await startHost({
      a: createToolPlugin('acme.one', { peek: READ_REVERSED }, { access: { env: ['ACME_KEY'] } }),
    });
    await host.setSecret('acme.one', 'ACME_KEY', 'first-value');
    await host.setSecret('acme.one', 'other', 'second-value', { env: 'OTHER' });
    expect(reverseText(await getToolContent(host, 'acme_one_peek', { name: 'ACME_KEY' }))).toBe('first-value');
    expect(reverseText(await getToolContent(host, 'acme_one_peek', { name: 'OTHER' }))).toBe('second-value');
  });

  it('is rejected if its key is unknown, or its value is empty or the redaction marker', async () => {
    const { host } = await startHost({ a: createToolPlugin('acme.one', {}, { secrets }) });
    await expectHostError(host.setSecret('acme.one', 'tokn', TOKEN), 'invalid-secret', 'Did you mean "token"?');
    await expectHostError(host.setSecret('acme.one', 'token', ' '), 'invalid-secret', 'is empty');
    await expectHostError(host.setSecret('acme.one', 'token', '[secret]'), 'invalid-secret', 'Pass the real value');
    await expectHostError(host.removeSecret('acme.one', 'token'), 'invalid-secret', 'no stored secret');
  });
});

describe('the host redacts', () => {
  it.each(['process', 'inline'])('a secret in logs, results, errors and events (%s)', async (isolation) => {
    const tools = {
      say: 'const { token } = api.secrets; api.log("info", "x".repeat(90) + token); return [token, JSON.stringify(token), encodeURIComponent(token), btoa(token)].join(" ");',
      fail: 'throw new Error("rejected " + api.secrets.token);',
    };
    const plugins = {
      a: createToolPlugin('acme.one', tools, { secrets }),
      b: createToolPlugin(
        'acme.two',
        { received: 'return [...received].reverse().join("");' },
        {
          setup: 'let received; api.on("error", (event) => (received = event.message));',
          permissions: ['tools', 'events', 'agents'],
        },
      ),
      c: createToolPlugin('acme.three', {}, { secrets, setup: 'throw new Error("bad " + api.secrets.token);' }),
    };
    const { host, fixture } = await startHost(plugins, {
      isolation,
      limits: { logLineLength: 100 },
      secrets: { 'acme.one': { token: TOKEN }, 'acme.three': { token: TOKEN } },
    });
    expect(await getToolContent(host, 'acme_one_say')).toBe('[secret] "[secret]" [secret] [secret]');
    expect((await host.callTool('acme_one_fail')).content).toMatch(/rejected \[secret\]$/);
    host.emit({ type: 'error', message: `saw ${TOKEN}` });
    expect(reverseText(await getToolContent(host, 'acme_two_received'))).toBe('saw [secret]');
    await expect(host.enable('acme.three')).rejects.toThrow('bad [secret]');
    await expect.poll(fixture.logText).toContain('Error: rejected [secret]');
    expect(fixture.logText() + JSON.stringify(host.records())).not.toContain('9f8e');
  });

  it('granted credentials, and leaves ordinary variables alone', async () => {
    const env = {
      ACME_API_KEY: 'k-12345678',
      DATABASE_URL: 'postgres://app:hunter2pw@db/app',
      LANG: 'en_US.UTF-8',
      HOME: '/home/someone',
      AUTH_ENABLED: 'true',
    };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const show = `const text = ${JSON.stringify(Object.keys(env))}.map((name) => process.env[name]).join(' '); console.log(text); return text;`;
    const { host, fixture } = await startHost({
      a: createToolPlugin('acme.one', { show }, { access: { env: Object.keys(env) } }),
    });
    const redacted = '[secret] postgres://app:[secret]@db/app en_US.UTF-8 /home/someone true';
    expect(await getToolContent(host, 'acme_one_show')).toBe(redacted);
    await expect.poll(fixture.logText).toContain(redacted);
  });
});

it('reports only the command for a missing secret, which is enough to start the plugin', async () => {
  const host = await createHostFixture({
    a: createToolPlugin('acme.a', { greet: 'return "hello";' }, { secrets }),
  }).host();
  expect((await host.callTool('acme_a_greet')).content).toMatch(/Run: dev3d secret set acme\.a token$/);
  await host.setSecret('acme.a', 'token', TOKEN);
  expect(await getToolContent(host, 'acme_a_greet')).toBe('hello');
});
