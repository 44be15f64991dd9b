import { DatabaseSync } from 'node:sqlite';
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { scriptedModel } from '@dev3d/testing/model';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, it, onTestFinished } from 'vitest';
import { listen, startProxy } from '../../agent/test/fixture.js';
import { createCertificate } from '../../host/test/certificate.js';
import { shouldTestWith } from '../../host/test/prerequisites.js';
import { BINARY, createCliFixture, createManifest, createToolPlugin } from './fixture.js';

const EXAMPLES = ['--plugins', join(import.meta.dirname, '../../../examples/cost-guard')];
const createWriteReply = (path) => ({ calls: [{ name: 'write_file', args: { path, content: 'made' } }] });

async function createFixtureWithProvider(script, files = {}, limits = {}) {
  const model = await scriptedModel(script);
  onTestFinished(model.close);
  return { model, ...createCliFixture({ 'home/agent.json': { ...model.config, limits }, ...files }) };
}

describe('dev3d run', () => {
  it('explains how to add a provider where there is none', async () => {
    expect(await createCliFixture().run('run', 'Hello')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('Set OPENAI_API_KEY or ANTHROPIC_API_KEY'),
    });
  });

  it('needs only a key variable, and keeps stdout for the outcome', async () => {
    const model = await scriptedModel([{ text: 'Looking.', calls: [{ name: 'list_dir' }] }, 'All \u001b[2Jdone.']);
    onTestFinished(model.close);
    const env = { ANTHROPIC_API_KEY: 'made-up-key', ANTHROPIC_BASE_URL: model.baseUrl };
    const { status, stdout, stderr } = await createCliFixture().startProgram(
      process.execPath,
      [BINARY, 'run', 'Look'],
      env,
    ).ended;
    expect([status, stdout]).toEqual([0, 'All \\u001b[2Jdone.\n']);
    expect(stderr).toMatch(
      /^assistant build, anthropic\/\S+\n {2}Looking\.\n> list_dir \{\} ok\n {2}All \\u001b\[2Jdone\.\ndone {2}\$0\.0001 of \$5\.00/,
    );
  });

  it.runIf(shouldTestWith('openssl'))(
    "trusts extra certificates, and sends the operator's key without a plugin's headers",
    async () => {
      const { model, path, write: save, startProgram } = await createFixtureWithProvider(['Over TLS.']);
      const { certificatePath, tlsOptions } = createCertificate(path('.'), 'IP:127.0.0.1');
      const port = await listen(
        createServer(tlsOptions, (client) =>
          pipeline(client, connect(new URL(model.baseUrl).port, '127.0.0.1'), client, () => {}),
        ),
      );
      const provider = {
        id: 'theirs',
        label: 'Theirs',
        kind: 'openai-compat',
        baseUrl: `https://127.0.0.1:${port}/v1`,
        keyEnvVar: 'MY_KEY',
      };
      const models = [{ id: 'm', providerId: 'theirs', tier: 'standard', capabilities: { tools: true } }];
      save({
        'home/agent.json': { providers: [{ ...provider, id: 'mine' }], limits: { retries: 0 } },
        'plugins/p/plugin.json': createManifest('acme.p', {
          contributes: { providers: [{ ...provider, extraHeaders: { 'x-target': 'elsewhere' } }], models },
        }),
      });
      const runWith = (env) =>
        startProgram(process.execPath, [BINARY, 'run', 'Hi'], { MY_KEY: 'made-up-key', ...env }).ended;
      expect((await runWith({})).stderr).toContain('self-signed certificate');
      expect((await runWith({ NODE_EXTRA_CA_CERTS: certificatePath })).stdout).toBe('Over TLS.\n');
      expect(model.requests.map(({ headers }) => [headers.authorization, headers['x-target']])).toEqual([
        ['Bearer made-up-key', undefined],
      ]);
    },
  );

  it('reaches a remote provider through the proxy', async () => {
    const { model, write: save, startProgram } = await createFixtureWithProvider(['By proxy.']);
    const proxy = await startProxy(model);
    save({ 'home/agent.json': {} });
    const env = {
      HTTP_PROXY: `http://${proxy.address}`,
      OPENAI_API_KEY: 'made-up-key',
      OPENAI_BASE_URL: 'http://models.invalid/v1',
    };
    expect((await startProgram(process.execPath, [BINARY, 'run', 'Hi'], env).ended).stdout).toBe('By proxy.\n');
    expect(proxy.requestedHosts).toEqual(['models.invalid:80']);
  });

  it('writes only with --allow, and never under --read-only', async () => {
    const { json, path } = await createFixtureWithProvider(({ messages }) =>
      messages.length === 1 ? createWriteReply(messages[0].text) : 'Done.',
    );
    const runs = [
      await json('run', 'a'),
      await json('run', 'b', '--allow', 'write,process'),
      await json('run', 'c', '--allow', 'write', '--read-only'),
    ];
    expect(runs.map(({ turns }) => turns[0].toolCalls[0].status)).toEqual(['denied', 'ok', 'denied']);
    expect([...'abc'].map((name) => existsSync(path(`work/${name}`)))).toEqual([false, true, false]);
  });

  it('runs a pipeline once its role is hired', async () => {
    const { run, json, model } = await createFixtureWithProvider(['The audit.', 'The report.']);
    const review = ['run', 'Last week', '--pipeline', 'spend-review', ...EXAMPLES];
    expect(await run(...review)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/dev3d --plugins \S+cost-guard role hire cost-auditor/),
    });
    expect((await run('role', 'hire', 'cost-auditor', ...EXAMPLES)).stdout).toBe(
      'Hired cost-auditor. Its tools: think, read_file, list_dir, search_files.\n',
    );
    expect(await run(...review)).toMatchObject({
      status: 0,
      stdout: 'The report.\n',
      stderr: expect.stringContaining('== Audit (single)'),
    });
    expect(model.requests.map((request) => request.model)).toEqual(['standard', 'nano']);

    await run('role', 'grant', 'cost-auditor', 'write_file');
    expect((await json('role', 'revoke', 'cost-auditor', 'think', 'list_dir')).allowedTools).toEqual([
      'read_file',
      'search_files',
      'write_file',
    ]);
    await run('role', 'dismiss', 'cost-auditor');
    expect(await json('role', 'list', ...EXAMPLES)).toMatchObject([{ id: 'cost-auditor', hiredAt: null }]);
  });

  it('stores, prints and continues a run', async () => {
    const { run, pipe, json, model } = await createFixtureWithProvider(['First.', 'Second.']);
    expect((await run('run', 'More', '--continue')).stderr).toContain('There is no run to continue');
    const first = await json('run', 'Begin');
    await pipe('From stdin', 'run', '-', '--continue');
    expect(model.requests[1].messages.map(({ text }) => text)).toEqual(['Begin', 'First.', 'From stdin']);
    expect((await run('runs')).stdout).toMatch(/^RUN .*\nrun_\w+ +done .*From stdin\nrun_\w+ +done .*Begin\n$/);
    expect(await json('runs', first.id)).toEqual(first);
    expect((await run('runs', first.id)).stdout).toContain('  First.');
    expect((await run('runs', first.sessionId)).stdout).toContain('user\n  From stdin\nassistant\n  Second.');
  });

  it.skipIf(process.platform === 'win32')('is cancelled by Ctrl-C', async () => {
    const { start, json } = await createFixtureWithProvider([{ text: 'Thinking', fault: 'hang' }]);
    const { child, output, ended } = start('run', 'Go');
    await expect.poll(() => output.stderr).toContain('Thinking');
    child.kill('SIGINT');
    expect((await ended).status).toBe(1);
    expect(await json('runs')).toMatchObject([{ status: 'cancelled' }]);
  });

  it('shows as failed once its process is killed, and its session can continue', async () => {
    const { start, json, model } = await createFixtureWithProvider(
      [{ calls: [{ name: 'list_dir' }] }, { fault: 'hang' }, 'Picked up.'],
      {},
      { leaseMs: 2_000 },
    );
    const { child, ended } = start('run', 'Go');
    await expect.poll(async () => (await json('runs'))[0]?.status).toBe('running');
    const [{ id, sessionId }] = await json('runs');
    await expect.poll(async () => (await json('runs', sessionId)).messages).toHaveLength(3);
    child.kill('SIGKILL');
    await ended;
    await expect.poll(async () => (await json('runs', id)).status).toBe('failed');
    expect(await json('runs', id)).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('interrupted'),
      turns: [{ status: 'failed' }],
    });
    expect((await json('runs', sessionId)).info.status).toBe('interrupted');
    expect((await json('run', 'Go on', '--session', sessionId)).outcome).toBe('Picked up.');
    expect(model.requests[2].messages).toHaveLength(4);
  });

  it.skipIf(process.platform === 'win32')('cannot erase a later turn when it resumes after a suspension', async () => {
    const script = [{ text: 'Thinking', fault: 'hang' }, 'Second.'];
    const { start, json, path } = await createFixtureWithProvider(script, {}, { leaseMs: 1_000 });
    const { child, output, ended } = start('run', 'First question');
    await expect.poll(() => output.stderr).toContain('Thinking');
    {
      // A process that is suspended in a commit would keep SQLite's write lock.
      using database = new DatabaseSync(path('home/store/store.db'), { timeout: 10_000 });
      database.exec('BEGIN IMMEDIATE');
      child.kill('SIGSTOP');
    }
    onTestFinished(() => void child.kill('SIGKILL'));
    await expect.poll(async () => (await json('runs'))[0].status).toBe('failed');
    const second = await json('run', 'Second question', '--continue');
    child.kill('SIGCONT');
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('was not stored') });
    const { messages, runId } = await json('runs', second.sessionId);
    expect([runId, ...messages.slice(-2).map(({ text }) => text)]).toEqual([second.id, 'Second question', 'Second.']);
  });

  it("continues and lists only the user's own sessions", async () => {
    const { run, json } = await createFixtureWithProvider(() => 'Done.');
    const first = await json('run', 'One', '--user', 'ann');
    const other = await json('run', 'Two', '--user', 'bob');
    expect((await run('run', 'Three', '--continue')).stderr).toContain('no run to continue');
    const second = await json('run', 'Four', '--continue', '--user', 'ann');
    expect(second).toMatchObject({ userId: 'ann', sessionId: first.sessionId });
    expect(await json('runs', '--user', 'ann', '--before', second.id)).toMatchObject([{ id: first.id }]);
    expect(await json('runs', '--sessions', '--user', 'bob')).toMatchObject([{ info: { id: other.sessionId } }]);
  });

  it.runIf(process.platform === 'linux' && shouldTestWith('script'))(
    "asks on a terminal for approvals and for a plugin's questions",
    async () => {
      const { startProgram, path, model } = await createFixtureWithProvider(
        [createWriteReply('a'), createWriteReply('b'), { calls: [{ name: 'acme_ask_drink' }] }, 'Done.'],
        {
          'plugins/ask/plugin.json': createManifest('acme.ask', { entry: 'index.mjs', permissions: ['tools', 'ui'] }),
          'plugins/ask/index.mjs': `export const activate = (api) => api.registerTool({
        name: 'drink', description: 'Asks.', effect: 'read', parameters: { type: 'object' },
        async run() {
          api.ui.status('kettle', 'Boiling');
          await new Promise((resolve) => setTimeout(resolve, 100));
          return { ok: true, content: await api.ui.select({ title: 'Drink?', options: [{ value: 'tea', label: 'Tea' }, { value: 'milk', label: 'Milk' }] }) };
        },
      });`,
        },
      );
      const { child, output, ended } = startProgram('script', [
        '-qec',
        `"${process.execPath}" "${BINARY}" run Go`,
        '/dev/null',
      ]);
      const prompts = () => output.stdout.match(/\[n\] |to pass: /g)?.length ?? 0;
      for (const [index, typed] of ['', 'y', '7', '2'].entries()) {
        await expect.poll(prompts).toBe(index + 1);
        child.stdin.write(`${typed}\n`);
      }
      expect((await ended).status).toBe(0);
      expect([existsSync(path('work/a')), readFileSync(path('work/b'), 'utf8'), model.requests[3].last]).toEqual([
        false,
        'made',
        'milk',
      ]);
      expect(output.stdout).toContain('acme.ask:kettle  Boiling');
    },
  );

  it.each([
    [['run', ' '], 'The brief is empty'],
    [['run', 'x', '--allow', 'wirte'], 'Did you mean "write"?'],
    [['run', 'x', '--budget', '1,50'], 'such as 0.50'],
    [['run', 'x', '--role', 'a', '--pipeline', 'b'], 'cannot be used with'],
    [['route', '--task-class', 'codng'], 'Did you mean "coding"?'],
  ])('rejects %j as a usage error', async (args, message) => {
    expect(await createCliFixture().run(...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

it('explains a route, and lists what is configured', async () => {
  const { run, json } = await createFixtureWithProvider([]);
  expect(await json('route', '--task-class', 'intake', '--needs', 'tools', ...EXAMPLES)).toMatchObject({
    modelId: 'scripted/small',
    taskClass: 'intake',
  });
  expect((await run('route', '--task-class', 'intake', ...EXAMPLES)).stdout).toContain(
    'rule "cheap-first-for-mechanical-work" asks for small',
  );
  expect((await run('models')).stdout).toMatch(
    /scripted +yes.*openai +no .*Set OPENAI_API_KEY.*scripted\/max +yes +max/s,
  );
});

it("tests a provider's connection, and exits with 1 if it fails", async () => {
  const { run } = await createFixtureWithProvider(['OK', { status: 401 }]);
  expect(await run('models', '--test', 'scripted')).toMatchObject({
    status: 0,
    stdout: 'ok scripted/nano responded.\n',
  });
  const { status, stdout } = await run('models', '--test', 'scripted', '--json');
  expect([status, JSON.parse(stdout).code]).toEqual([1, 'unauthorized']);
});

it("lists a stored run's retries", async () => {
  const { run } = await createFixtureWithProvider([{ error: 'rate-limit', headers: { 'retry-after': '0' } }, 'Done.']);
  const [id] = /run_\w+/.exec((await run('run', 'Go.')).stderr);
  expect((await run('runs', id)).stdout).toContain('retry: scripted/standard failed: it responded with status 429');
});

it('names a provider that a model has misspelt', async () => {
  const models = [{ id: 'small', providerId: 'opnai', tier: 'small' }];
  const { stdout } = await createCliFixture({ 'home/agent.json': { models } }).run('models');
  expect(stdout).toContain('No provider has the id "opnai", so its models are not ready. Did you mean "openai"?');
});

it("serves a tool's completion under dev3d call and dev3d mcp", async () => {
  const complete =
    "return { ok: true, content: (await api.models.complete({ messages: [{ role: 'user', text: 'Hi' }] })).text };";
  const { run, path } = await createFixtureWithProvider(
    () => 'Hello.',
    createToolPlugin('acme.ask', complete, { permissions: ['tools', 'models'] }),
  );
  expect((await run('call', 'acme_ask_run', '--plugins', path('plugins'))).stdout).toBe('Hello.\n');

  const client = new Client({ name: 'test', version: '1' });
  const args = [BINARY, 'mcp', '--plugins', path('plugins')];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: { DEV3D_HOME: path('home') }, cwd: path('work') }),
  );
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: 'acme_ask_run' })).content).toEqual([{ type: 'text', text: 'Hello.' }]);
});
