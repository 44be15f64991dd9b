import { expect, it } from 'vitest';
import { startAgent, createContributingPlugin, createHostFixture } from './fixture.js';

const env = {
  OPENAI_API_KEY: 'made-up-key-4f9a2c7e',
  GITHUB_TOKEN: 'made-up-9c1d',
  ACME_API_KEY: 'made-up-77e0',
  DEV3D_ENCRYPTION_KEY: 'ab'.repeat(32),
};

// Routing and listing open no connection.
async function startWithProvider({ access, ...provider }) {
  const providers = [{ id: 'remote', label: 'Remote', kind: 'openai-compat', ...provider }];
  const models = [{ id: 'm', providerId: 'remote', tier: 'standard', capabilities: { tools: true } }];
  const host = await createHostFixture({
    p: createContributingPlugin('acme.p', { providers, models }, { access }),
  }).host();
  const agent = startAgent(host, { env });
  const getProvider = async () => (await agent.providers()).find(({ id }) => id === 'remote');
  const isRouted = async () => JSON.stringify(await agent.route({ taskClass: 'coding' })).includes('"remote"');
  return { host, getProvider, isRouted };
}

it("never uses the store's encryption key as a provider's key", async () => {
  const provider = { baseUrl: 'https://api.acme.invalid/v1', keyEnvVar: 'DEV3D_ENCRYPTION_KEY' };
  const { host, getProvider } = await startWithProvider(provider);
  await host.grant('acme.p', { network: ['api.acme.invalid'] });
  expect(await getProvider()).toMatchObject({ configured: false });
});

it.each([
  ['is keyless', 'api.acme.invalid', { keyless: true }],
  ['is keyless and names a variable', 'api.acme.invalid', { keyless: true, keyEnvVar: 'ACME_API_KEY' }],
  ["names the key of the operator's provider", 'api.openai.invalid', { keyEnvVar: 'OPENAI_API_KEY' }],
  ['names an unrelated credential', 'api.github.invalid', { keyEnvVar: 'GITHUB_TOKEN' }],
  ["names another vendor's key", 'acme.other.invalid', { keyEnvVar: 'ACME_API_KEY' }],
  ['resembles its key variable', 'api.acme.invalid', { keyEnvVar: 'ACME_API_KEY' }],
  [
    'declares its own host',
    'api.acme.invalid',
    { keyEnvVar: 'GITHUB_TOKEN', access: { network: ['api.acme.invalid'] } },
  ],
])('configures a remote provider that %s only while its host is granted', async (_, hostname, fields) => {
  const { host, getProvider, isRouted } = await startWithProvider({ baseUrl: `https://${hostname}/v1`, ...fields });
  expect(await getProvider()).toMatchObject({
    configured: false,
    problem: expect.stringContaining(`dev3d grant acme.p --network ${hostname}`),
  });
  expect(await isRouted()).toBe(false);
  await host.grant('acme.p', { network: [hostname] });
  expect(await getProvider()).toMatchObject({ configured: true });
  expect(await isRouted()).toBe(true);
  await host.revoke('acme.p', { network: [hostname] });
  expect(await isRouted()).toBe(false);
});

it.each([
  { baseUrl: 'http://127.0.0.1:1/v1', keyless: true },
  { baseUrl: 'https://api.openai.com/v1', keyEnvVar: 'OPENAI_API_KEY' },
])('needs no grant for $baseUrl', async (provider) => {
  expect(await (await startWithProvider(provider)).getProvider()).toMatchObject({ configured: true });
});
