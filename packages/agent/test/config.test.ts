import { describe, expect, it } from 'vitest';
import { startAgent, createHostFixture, startScriptedModel } from './fixture.js';

async function startWithConfigFile(content) {
  const hostFixture = createHostFixture();
  hostFixture.write('home', { 'agent.json': content });
  return { hostFixture, agent: startAgent(await hostFixture.host()) };
}
const formatJson = (value) => JSON.stringify(value, null, 2);
const PROVIDER = {
  id: 'mine',
  label: 'Mine',
  kind: 'anthropic',
  baseUrl: 'https://127.0.0.1:1/v1',
  keyEnvVar: 'MY_KEY',
};

describe("the operator's file", () => {
  it('is read with a BOM and CRLF line endings, and again when it changes', async () => {
    const { config } = await startScriptedModel(['Hello.']);
    const { agent, hostFixture } = await startWithConfigFile(`\ufeff${formatJson(config).replaceAll('\n', '\r\n')}`);
    expect((await agent.run({ brief: 'Hi.' })).outcome).toBe('Hello.');
    hostFixture.write('home', {
      'agent.json': formatJson({ ...config, routingRules: [{ id: 'small', tier: 'small' }] }),
    });
    expect((await agent.route({ taskClass: 'coding' })).tier).toBe('small');
  });

  it("replaces a default provider's models with its own", async () => {
    const { agent } = await startWithConfigFile(
      formatJson({ models: [{ id: 'mine', providerId: 'openai', tier: 'max' }] }),
    );
    const models = (await agent.models()).filter(({ providerId }) => providerId === 'openai');
    expect(models).toMatchObject([
      { reference: 'openai/mine', configured: false, pluginId: null, contextWindow: 128_000 },
    ]);
  });

  it.each([
    ['a trailing comma', '{\n  "models": [],\n}', /agent\.json:2:15: .*comma/],
    ['a list at the top', '[]', /agent\.json:1:1: .*expected object/],
    ['a misspelt key', formatJson({ provider: [] }), /agent\.json:2:\d+: .*"provider".*Did you mean "providers"/],
    ['a misspelt limit', formatJson({ limits: { budget: 1 } }), /agent\.json:3:\d+: limits: .*"budget".*budgetUsd/],
    [
      'a limit as text',
      formatJson({ limits: { budgetUsd: '1' } }),
      /agent\.json:3:18: limits\.budgetUsd: .*expected number.*no quotes/,
    ],
    [
      'a bad tier',
      formatJson({ models: [{ id: 'm', providerId: 'mine', tier: 'smal' }] }),
      /agent\.json:6:15: models\[0\]\.tier is "smal"\. Did you mean "small"\?$/,
    ],
    [
      'a negative price',
      formatJson({ models: [{ id: 'm', providerId: 'mine', tier: 'small', costPerMTokIn: -1 }] }),
      /costPerMTokIn is -1/,
    ],
    [
      'plain http for a key',
      formatJson({ providers: [{ ...PROVIDER, baseUrl: 'http://models.invalid' }] }),
      /agent\.json:7:18: providers\[0\]\.baseUrl is plain http/,
    ],
    [
      'a mistyped URL with a password',
      formatJson({ providers: [{ ...PROVIDER, baseUrl: 'htps://me:made-up-key@models.invalid' }] }),
      /^(?!.*made-up-key).*baseUrl is malformed.*https:/,
    ],
    [
      'a key in place of its variable',
      formatJson({ providers: [{ ...PROVIDER, keyEnvVar: 'made-up-key' }] }),
      /^(?!.*made-up-key).*keyEnvVar is malformed/,
    ],
  ])('is rejected with the error location for %s', async (_, content, message) => {
    const { agent } = await startWithConfigFile(content);
    await expect(agent.run({ brief: 'Hi.' })).rejects.toMatchObject({
      code: 'invalid-config',
      message: expect.stringMatching(message),
    });
  });
});
