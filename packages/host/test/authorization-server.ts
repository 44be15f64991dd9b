import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { SignJWT } from 'jose';
import Provider from 'oidc-provider';
import MemoryAdapter from 'oidc-provider/lib/adapters/memory_adapter.js';

export const CLIENT = { clientId: 'test-client', clientSecret: 'client-secret-0123456789abcdef' };
export const PUBLIC_CLIENT_ID = 'public-client';
export const REDIRECT_URL = 'http://127.0.0.1/callback';
const SCOPES = ['mail.read', 'mail.send'];
const KEY_ID = 'test-key';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

function createProvider(issuer, settings) {
  // A native client may use any loopback port.
  const common = {
    application_type: 'native',
    redirect_uris: [REDIRECT_URL, 'http://127.0.0.1/api/oauth/callback'],
    grant_types: ['authorization_code', 'refresh_token'],
  };
  // The default storage evicts entries beyond 1,000, which would disconnect users.
  const storage = new Map();
  return new Provider(issuer, {
    adapter: (model) => new MemoryAdapter(model, storage),
    clients: [
      { ...common, client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret },
      { ...common, client_id: PUBLIC_CLIENT_ID, token_endpoint_auth_method: 'none' },
    ],
    jwks: { keys: [{ ...privateKey.export({ format: 'jwk' }), kid: KEY_ID }] },
    cookies: { keys: ['cookie-key'] },
    scopes: ['openid', 'offline_access', ...SCOPES],
    pkce: { required: () => true },
    issueRefreshToken: () => settings.issuesRefreshTokens,
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    ttl: {
      AccessToken: () => settings.accessTokenSeconds,
      Grant: 1e5,
      IdToken: 600,
      Interaction: 600,
      RefreshToken: 1e5,
      Session: 600,
    },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_context, audience) => ({
          scope: SCOPES.join(' '),
          audience,
          accessTokenFormat: settings.accessTokenFormat,
        }),
      },
    },
  });
}

/** Signs in the account that the request's header names, and consents to all that was requested. */
async function finishInteraction(provider, request, response, grantIds) {
  const accountId = request.headers['x-account'];
  if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  if (params.resource) grant.addResourceScope(params.resource, params.scope);
  const grantId = await grant.save();
  grantIds.set(accountId, grantId);
  return provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId } });
}

/** Starts `oidc-provider` on loopback. It rotates refresh tokens, and revokes a grant whose old one is used again. */
export async function startAuthorizationServer() {
  const httpServer = createServer();
  await once(httpServer.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${httpServer.address().port}`;
  const issuer = `http://${host}`;
  const grantIds = new Map();
  const server = {
    host,
    issuer,
    oauth: { authorizationUrl: `${issuer}/auth`, tokenUrl: `${issuer}/token`, scopes: ['mail.read'] },
    accessTokenSeconds: 3600,
    issuesRefreshTokens: true,
    /** `opaque` or `jwt`. It applies to a token for a resource. */
    accessTokenFormat: 'opaque',
    /** The path of each request. */
    requests: [],
    /** The body of each successful token response, with its `grantType`, `accountId` and `issuedAt`. */
    tokenResponses: [],
    /** It runs before each request, and resolves to true if it has responded. */
    intercept: async () => false,
    countRefreshes: () => server.tokenResponses.filter(({ grantType }) => grantType === 'refresh_token').length,
    /** Follows redirects as a browser does, and returns the callback URL. Without `accountId`, it denies consent. */
    async authorize(authorizationUrl, accountId) {
      const cookies = new Map();
      let url = new URL(authorizationUrl);
      while (url.origin === issuer) {
        const headers = { cookie: [...cookies.values()].join('; '), 'x-account': accountId ?? '' };
        const response = await fetch(url, { headers, redirect: 'manual' });
        const body = await response.text();
        for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
        if (!response.headers.has('location')) throw new Error(`${url} responded with ${response.status}: ${body}`);
        url = new URL(response.headers.get('location'), url);
      }
      return url.href;
    },
    /** Returns the `accountId`, `scope` and `aud` of a valid access token. */
    findAccessToken: (token) => provider.AccessToken.find(token),
    revokeGrant: async (accountId) => (await provider.Grant.find(grantIds.get(accountId))).destroy(),
    /** Returns a JWT that the issuer's published keys verify. */
    issueJwt: (subject, { audience, expiresIn = '10m', ...claims } = {}) =>
      new SignJWT({ iss: issuer, sub: subject, aud: audience, ...claims })
        .setProtectedHeader({ alg: 'RS256', kid: KEY_ID })
        .setIssuedAt()
        .setExpirationTime(expiresIn)
        .sign(privateKey),
    async [Symbol.asyncDispose]() {
      httpServer.closeAllConnections();
      await httpServer[Symbol.asyncDispose]();
    },
  };
  const provider = createProvider(issuer, server);
  provider.on('grant.success', ({ oidc, body }) =>
    server.tokenResponses.push({
      grantType: oidc.params.grant_type,
      accountId: oidc.account.accountId,
      issuedAt: Date.now(),
      ...body,
    }),
  );
  const handleRequest = provider.callback();
  httpServer.on('request', async (request, response) => {
    server.requests.push(request.url);
    if (await server.intercept(request, response)) return;
    if (request.url.startsWith('/interaction/')) await finishInteraction(provider, request, response, grantIds);
    else await handleRequest(request, response);
  });
  return server;
}
