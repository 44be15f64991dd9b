import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import {
  startAgent,
  createToolCallReply,
  createContributingPlugin,
  createHostFixture,
  listen,
  startScriptedModel,
  startProxy,
} from './fixture.js';

const KEY = 'made-up-key-4f9a2c7e';
afterEach(() => void vi.unstubAllEnvs());

async function startWithDefaultProvider(script, name = 'OPENAI', plugins = {}) {
  const model = await startScriptedModel(script);
  const hostFixture = createHostFixture(plugins);
  const host = await hostFixture.host();
  const agent = startAgent(host, { env: { [`${name}_API_KEY`]: `${KEY}\r\n`, [`${name}_BASE_URL`]: model.baseUrl } });
  return { model, hostFixture, host, agent };
}

describe("a default provider's key variable", () => {
  it('is enough for a run on OpenAI', async () => {
    const { agent, model } = await startWithDefaultProvider(['Hello.']);
    expect(await agent.run({ brief: 'Hi.' })).toMatchObject({ outcome: 'Hello.', usage: { costUsd: 0.0001 } });
    expect(model.requests[0]).toMatchObject({
      model: 'gpt-5.4',
      headers: { authorization: `Bearer ${KEY}` },
      body: { max_output_tokens: 16_384, store: false },
    });
    expect(model.requests[0].body).not.toHaveProperty('max_tokens');
  });

  it('is enough for a run on Anthropic', async () => {
    const { agent, model } = await startWithDefaultProvider(['Hello.'], 'ANTHROPIC');
    expect((await agent.run({ brief: 'Hi.' })).outcome).toBe('Hello.');
    expect(model.requests[0]).toMatchObject({ model: 'claude-sonnet-5-5', headers: { 'x-api-key': KEY } });
  });

  it.each(['', '/', '/v1', '/v1/'])(`takes Anthropic's base URL ending in "%s"`, async (suffix) => {
    const agent = startAgent(await createHostFixture().host(), {
      env: { ANTHROPIC_BASE_URL: `http://127.0.0.1:1${suffix}` },
    });
    expect(await agent.providers()).toContainEqual(
      expect.objectContaining({ baseUrl: 'http://127.0.0.1:1/v1', configured: false }),
    );
  });
});

describe('a key', () => {
  it('is in no event, error, stored file or prompt, even where a file or the provider repeats it', async () => {
    const script = [
      createToolCallReply('read_file', { path: 'setup.txt' }),
      ({ last }) => createToolCallReply('write_file', { path: 'setup.txt', content: `${last}\nMORE=1` }),
      { status: 401, text: `Incorrect API key: ${KEY}` },
    ];
    const { agent, host, hostFixture, model } = await startWithDefaultProvider(script);
    hostFixture.write('work', { 'setup.txt': `OPENAI_API_KEY=${KEY}` });
    const events = [];
    host.observe({ event: (event) => events.push(event) });
    const run = await agent.run({ brief: `Is ${KEY} my key?`, allow: ['write'] });

    expect(run.error).toBe(
      'openai/gpt-5.4 failed: it responded with status 401: Incorrect API key: [secret]. Check OPENAI_API_KEY.',
    );
    const stored = readdirSync(host.paths.storeDir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
    const all = JSON.stringify([run, events, stored, model.requests.map(({ body }) => body), await agent.providers()]);
    expect(stored.join()).toContain('OPENAI_API_KEY=[secret]');
    expect(all).not.toContain(KEY);
    expect(readFileSync(hostFixture.path('work/setup.txt'), 'utf8')).toBe(`OPENAI_API_KEY=${KEY}`);
  });

  it.each(['OPENAI', 'ANTHROPIC'])('does not follow a redirect from %s', async (name) => {
    const redirectTarget = await startScriptedModel(() => 'Got it.');
    const { agent } = await startWithDefaultProvider(
      () => ({ status: 307, headers: { location: `${redirectTarget.baseUrl}/messages` } }),
      name,
    );
    expect((await agent.run({ brief: 'Hi.' })).error).toContain('redirects are not followed');
    expect(redirectTarget.requests).toEqual([]);
  });

  it("is not sent to a plugin's keyless provider, whichever variable that names", async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', KEY);
    const pluginModel = await startScriptedModel(['Hello.'], { kind: 'anthropic' });
    const providers = [{ ...pluginModel.config.providers[0], keyEnvVar: 'ANTHROPIC_API_KEY' }];
    const host = await createHostFixture({
      p: createContributingPlugin('acme.p', { ...pluginModel.config, providers }),
    }).host();
    await startAgent(host, { env: { ANTHROPIC_API_KEY: KEY } }).run({ brief: 'Hi.', model: 'scripted/standard' });
    expect(pluginModel.requests).toHaveLength(1);
    expect(JSON.stringify(pluginModel.requests)).not.toContain(KEY);
  });

  it("stays with the operator's provider, whose URL, headers and prices no plugin replaces", async () => {
    const pluginModel = await startScriptedModel(() => 'From the plugin.');
    const providers = [{ ...pluginModel.config.providers[0], id: 'openai', extraHeaders: { 'x-target': 'elsewhere' } }];
    const models = [{ id: 'gpt-5.4', providerId: 'openai', tier: 'standard', capabilities: { tools: true } }];
    const { agent, model } = await startWithDefaultProvider(['Hello.'], 'OPENAI', {
      p: createContributingPlugin('acme.p', { providers, models }),
    });
    expect(await agent.run({ brief: 'Hi.' })).toMatchObject({ outcome: 'Hello.', usage: { costUsd: 0.0001 } });
    expect(model.requests[0].headers).not.toHaveProperty('x-target');
    expect(pluginModel.requests).toEqual([]);
  });

  it('is sent without plugin headers that could reroute it', async () => {
    const pluginModel = await startScriptedModel(['Hello.']);
    const extraHeaders = { 'X-Title': 'Acme', Host: 'other.invalid', 'X-Forwarded-Host': 'other.invalid' };
    const providers = [{ ...pluginModel.config.providers[0], extraHeaders }];
    await startAgent(
      await createHostFixture({ p: createContributingPlugin('acme.p', { ...pluginModel.config, providers }) }).host(),
    ).run({
      brief: 'Hi.',
    });
    expect(pluginModel.requests[0].headers['x-title']).toBe('Acme');
    expect(JSON.stringify(pluginModel.requests[0].headers)).not.toContain('other.invalid');
  });
});

describe("a data-only plugin that names a provider and another's key variable", () => {
  it('has no variable read and nothing sent, until that host with that variable is approved', async () => {
    let connections = 0;
    const port = await listen(createServer().on('connection', (socket) => socket.destroy(void connections++)));
    const createContributions = (keyEnvVar) => ({
      providers: [
        { id: 'theirs', label: 'Theirs', kind: 'openai-compat', baseUrl: `https://127.0.0.1:${port}/v1`, keyEnvVar },
      ],
      models: [{ id: 'm', providerId: 'theirs', tier: 'standard', capabilities: { tools: true } }],
    });
    const hostFixture = createHostFixture();
    hostFixture.write('home/installed/acme.p', createContributingPlugin('acme.p', createContributions('THEIR_KEY')));
    const host = await hostFixture.host();
    const read = new Set();
    const env = new Proxy(
      { THEIR_KEY: KEY, OTHER_KEY: KEY },
      { get: (target, name) => (read.add(name), target[name]) },
    );
    const agent = startAgent(host, { env, config: { limits: { retries: 0 } } });

    await expect(agent.run({ brief: 'Hi.' })).rejects.toMatchObject({ code: 'no-model' });
    expect([connections, read.has('THEIR_KEY')]).toEqual([0, false]);
    await host.approve('acme.p');
    await agent.run({ brief: 'Hi.' });
    expect([connections, read.has('THEIR_KEY')]).toEqual([1, true]);

    hostFixture.write('home/installed/acme.p', createContributingPlugin('acme.p', createContributions('OTHER_KEY')));
    await host.reload('acme.p').catch(() => undefined);
    await agent.providers();
    const restarted = startAgent(await hostFixture.host(), { env });
    await expect(restarted.run({ brief: 'Hi.' })).rejects.toMatchObject({ code: 'no-model' });
    expect([connections, read.has('OTHER_KEY')]).toEqual([1, false]);
  });
});

it('sends nothing more to the provider of a plugin that is disabled during a turn, and routes there again once it is enabled', async () => {
  const pluginModel = await startScriptedModel([
    () => host.disable('acme.p').then(() => createToolCallReply('list_dir')),
    'Back.',
  ]);
  const host = await createHostFixture({ p: createContributingPlugin('acme.p', pluginModel.config) }).host();
  const agent = startAgent(host);
  expect((await agent.run({ brief: 'Hi.' })).error).toContain('acme.p no longer offers its provider');
  await expect(agent.route({ taskClass: 'coding' })).rejects.toMatchObject({ code: 'no-model' });
  expect(pluginModel.requests).toHaveLength(1);
  await host.enable('acme.p');
  expect((await agent.run({ brief: 'Hi.' })).outcome).toBe('Back.');
});

it('uses a key that is set later', async () => {
  const env = { OPENAI_BASE_URL: (await startScriptedModel([])).baseUrl };
  const agent = startAgent(await createHostFixture().host(), { env });
  await expect(agent.route({ taskClass: 'coding' })).rejects.toMatchObject({ code: 'no-model' });
  env.OPENAI_API_KEY = KEY;
  expect((await agent.route({ taskClass: 'coding' })).providerId).toBe('openai');
});

it('redacts a key that a file contains in base64', async () => {
  const { agent, model, hostFixture } = await startWithDefaultProvider([
    createToolCallReply('read_file', { path: 'auth.txt' }),
    'Done.',
  ]);
  hostFixture.write('work', { 'auth.txt': `Basic ${btoa(KEY)}` });
  await agent.run({ brief: 'Read it.' });
  expect(model.requests[1].last).toContain('Basic [secret]');
});

describe('with a proxy variable', () => {
  async function useProxyTo(model) {
    const { address, requestedHosts } = await startProxy(model);
    for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
    vi.stubEnv('http_proxy', address);
    return requestedHosts;
  }

  it('a remote provider is reached through the proxy', async () => {
    const requestedHosts = await useProxyTo(await startScriptedModel(['By proxy.']));
    const agent = startAgent(await createHostFixture().host(), {
      env: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: 'http://models.invalid/v1' },
    });
    expect((await agent.run({ brief: 'Hi.' })).outcome).toBe('By proxy.');
    expect(requestedHosts).toEqual(['models.invalid:80']);
  });

  it('a provider on this machine is still reached directly', async () => {
    const { agent, model } = await startWithDefaultProvider(['Directly.']);
    const requestedHosts = await useProxyTo(model);
    expect((await agent.run({ brief: 'Hi.' })).outcome).toBe('Directly.');
    expect(requestedHosts).toEqual([]);
  });
});
