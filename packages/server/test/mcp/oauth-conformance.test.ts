import { expect, it } from 'vitest';
import { startHost } from '../../../host/test/fixture.js';
import { createAgentPlugin } from '../../../host/test/mcp-servers.js';
import { ALL_PASSED, runClientScenario } from './conformance-suite.js';

const MAX_LOGIN_COUNT = 3;

/** The suite's authorization servers redirect without a prompt. */
async function logIn(host) {
  const { url } = await host.startAuthorization('kit', undefined, { redirectUrl: 'http://127.0.0.1/callback' });
  const response = await fetch(url, { redirect: 'manual' });
  await host.completeAuthorization(response.headers.get('location'));
}

it.each([
  'metadata-default',
  'metadata-var1',
  'metadata-var2',
  'metadata-var3',
  'basic-cimd',
  'scope-from-www-authenticate',
  'scope-from-scopes-supported',
  'scope-omitted-when-undefined',
  'scope-step-up',
  'scope-retry-limit',
  'token-endpoint-auth-basic',
  'token-endpoint-auth-post',
  'token-endpoint-auth-none',
  'pre-registration',
  '2025-03-26-oauth-metadata-backcompat',
  '2025-03-26-oauth-endpoint-fallback',
  'resource-mismatch',
  'offline-access-scope',
  'offline-access-not-supported',
])('passes the client scenario auth/%s', async (scenario) => {
  const errorMessages = [];
  const output = await runClientScenario(`auth/${scenario}`, async ({ url, context }) => {
    const { host } = await startHost(
      { p: createAgentPlugin('kit', { s: { type: 'streamable-http', url } }) },
      {
        grants: { kit: { network: ['localhost'] } },
        // An identifier only: the suite compares it, and nothing fetches it.
        oauthClientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
      },
    );
    try {
      if (context.client_id)
        await host.setOAuthClient('kit', undefined, {
          clientId: context.client_id,
          clientSecret: context.client_secret,
        });
      for (let loginCount = 0; loginCount < MAX_LOGIN_COUNT; loginCount++) {
        if ((await host.callTool('kit__s__test-tool', {})).fault !== 'not-connected') break;
        await logIn(host);
      }
    } catch (error) {
      errorMessages.push(error.message);
    }
    await host.close();
  });
  expect(output, errorMessages.join()).toMatch(ALL_PASSED);
  expect(errorMessages).toHaveLength(scenario === 'resource-mismatch' ? 1 : 0);
});
