import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { expect, it, onTestFinished, vi } from 'vitest';
import { REDIRECT_URL, startAuthorizationServer } from '../../host/test/authorization-server.js';
import { startHost } from '../../host/test/fixture.js';
import { createApi } from '../src/index.js';
import { createServerFixture, createToolPlugin } from './fixture.js';

const audience = 'https://plugins.example.com/mcp';

async function createOidcFixture(options = {}) {
  const issuerServer = await startAuthorizationServer();
  onTestFinished(() => issuerServer[Symbol.asyncDispose]());
  const server = await createServerFixture({}, { oidc: { issuer: issuerServer.issuer, audience, ...options } });
  const getUser = (jwt) => server.send('GET /api/user', undefined, { authorization: jwt && `Bearer ${jwt}` });
  return { ...server, issuerServer, getUser };
}

it('identifies users and operators by their claims, and still accepts the token', async () => {
  const operatorClaim = { name: 'realm_access.roles', value: 'admin' };
  const { issuerServer, getUser, fetchJson } = await createOidcFixture({ operatorClaim });
  const getUserWithRoles = async (roles) =>
    (await getUser(await issuerServer.issueJwt('alice', { audience, realm_access: { roles } }))).body;
  expect(await getUserWithRoles(['staff', 'admin'])).toEqual({ userId: 'alice', operator: true });
  expect(await getUserWithRoles('not admin')).toEqual({ userId: 'alice', operator: false });
  expect(await fetchJson('GET /api/user')).toEqual({ userId: null, operator: true });
  expect(issuerServer.requests).toEqual(['/.well-known/openid-configuration', '/jwks']);
});

it('rejects a token with the wrong audience, issuer, expiry, subject, key, algorithm or scope', async () => {
  const { issuerServer, getUser, runningServer } = await createOidcFixture({ scopes: ['mail.read'] });
  const { issuer, issueJwt } = issuerServer;
  const scope = 'openid mail.read';
  const claims = { iss: issuer, sub: 'alice', aud: audience, scope, exp: Date.now() / 1000 + 600 };
  const sign = (alg, key) => new SignJWT(claims).setProtectedHeader({ alg, kid: 'test-key' }).sign(key);
  const invalidTokens = [
    await issueJwt('alice', { scope, audience: 'https://other.example' }),
    await issueJwt('alice', { scope }),
    await issueJwt('alice', { scope, audience, iss: 'https://other.example' }),
    await issueJwt('alice', { scope, audience, expiresIn: '-5m' }),
    await issueJwt(undefined, { scope, audience }),
    await sign('RS256', (await generateKeyPair('RS256')).privateKey),
    await sign('HS256', Buffer.alloc(32)),
    new UnsecuredJWT(claims).encode(),
    'not-a-jwt',
  ];
  const metadata = `resource_metadata="${runningServer.url}/.well-known/oauth-protected-resource/mcp"`;
  for (const jwt of invalidTokens) {
    const challenge = `Bearer ${metadata}, error="invalid_token", scope="mail.read"`;
    expect(await getUser(jwt)).toMatchObject({ status: 401, headers: { 'www-authenticate': challenge } });
  }
  expect((await getUser('')).headers['www-authenticate']).toBe(`Bearer ${metadata}, scope="mail.read"`);
  expect(await getUser(await issueJwt('alice', { audience }))).toMatchObject({ status: 403 });
  expect(await getUser(await issueJwt('alice', { audience, scope }))).toMatchObject({ status: 200 });
});

it('reports an outage of the issuer as 503, recovers, and follows a key rotation', async () => {
  const { issuerServer, getUser } = await createOidcFixture();
  const oldJwt = await issuerServer.issueJwt('alice', { audience });
  issuerServer.intercept = async (_request, response) => Boolean(response.writeHead(500).end());
  expect(await getUser(oldJwt)).toMatchObject({ status: 503, body: { error: { code: 'issuer-unavailable' } } });
  issuerServer.intercept = async () => false;
  expect(await getUser(oldJwt)).toMatchObject({ status: 200 });

  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const keys = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid: 'next-key' }] });
  issuerServer.intercept = async ({ url }, response) => url === '/jwks' && Boolean(response.end(keys));
  const newJwt = await new SignJWT({ iss: issuerServer.issuer, sub: 'alice', aud: audience })
    .setProtectedHeader({ alg: 'ES256', kid: 'next-key' })
    .setExpirationTime('10m')
    .sign(privateKey);
  vi.setSystemTime(Date.now() + 10_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await getUser(newJwt)).toMatchObject({ status: 200 });
  expect(await getUser(oldJwt)).toMatchObject({ status: 401 });
});

it('lets an MCP client discover the issuer, register, sign in and call as that user', async () => {
  await using issuerServer = await startAuthorizationServer();
  issuerServer.accessTokenFormat = 'jwt';
  const { host } = await startHost({ me: createToolPlugin('acme.me', { name: 'return ctx.caller.userId' }) });
  const oidc = { issuer: issuerServer.issuer, audience, scopes: ['mail.read'] };
  await using api = createApi({ host, oidc, publicUrl: 'https://plugins.example.com' });
  const routeFetch = (url, init) =>
    String(url).startsWith(oidc.issuer) ? fetch(url, init) : api.fetch(new Request(url, init));
  const saved = {};
  const authProvider = {
    redirectUrl: REDIRECT_URL,
    clientMetadata: { redirect_uris: [REDIRECT_URL], application_type: 'native', token_endpoint_auth_method: 'none' },
    clientInformation: () => saved.client,
    saveClientInformation: (client) => (saved.client = client),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => (saved.tokens = tokens),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier) => (saved.verifier = verifier),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: (discovery) => (saved.discovery = discovery),
    redirectToAuthorization: async (url) => (saved.callbackUrl = await issuerServer.authorize(url, 'alice')),
  };
  const createTransport = () =>
    new StreamableHTTPClientTransport(new URL(audience), { authProvider, fetch: routeFetch });
  const client = new Client({ name: 'test', version: '1.0.0' });
  const firstTransport = createTransport();
  await expect(client.connect(firstTransport)).rejects.toThrow(UnauthorizedError);
  await firstTransport.finishAuth(new URL(saved.callbackUrl).searchParams);
  await client.connect(createTransport());
  expect((await client.callTool({ name: 'acme_me_name' })).content[0].text).toBe('alice');
  await client.close();
});

it.each([{ issuer: 'http://id.example.com', audience }, { issuer: 'https://id.example.com' }])(
  'rejects the options %j',
  async (oidc) => {
    await expect(createServerFixture({}, { oidc })).rejects.toMatchObject({ code: 'invalid-option' });
  },
);
