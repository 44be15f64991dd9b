import { describe, expect, it, vi } from 'vitest';
import { createPluginHost, HostError } from '../src/index.js';
import { getUserKey } from '../src/store/index.js';
import { CLIENT, PUBLIC_CLIENT_ID } from './authorization-server.js';
import { packPlugin, startReplicas } from './bundles.js';
import { createToolPlugin, startHost } from './fixture.js';
import { advanceClock, getCallbackUrl, logIn, startTestServer } from './oauth-fixture.js';

const ID = 'acme.mail';
const EXPIRED_SECONDS = 3_700;

const createMailPlugin = (secret, version = '1.0.0') =>
  createToolPlugin(
    ID,
    {
      // Reversed, because a result is redacted.
      token: `return { reversed: [...ctx.secrets.token].reverse().join(''), activationId, shared: api.secrets };`,
      leak: `ctx.log('info', ctx.secrets.token); return ctx.secrets.token;`,
    },
    { top: 'const activationId = Math.random();', version, secrets: [{ key: 'token', label: 'Mail', ...secret }] },
  );

async function startMailHosts({ count = 1, scope = 'user' } = {}) {
  const server = await startTestServer();
  const shared = await startReplicas(1, { grants: { [ID]: { network: [server.host] } } });
  const [host] = shared.replicas;
  await host.install(await packPlugin(createMailPlugin({ scope, oauth: server.oauth })));
  await host.setOAuthClient(ID, 'token', CLIENT);
  while (shared.replicas.length < count) shared.replicas.push(await shared.startReplica());
  return { ...shared, server, host };
}

async function callMail(host, userId) {
  const result = await host.callTool('acme_mail_token', {}, { caller: userId && { userId } });
  if (!result.ok) return result;
  const { reversed, ...rest } = JSON.parse(result.content);
  return { ok: true, token: [...reversed].reverse().join(''), ...rest };
}

async function dumpStore(store) {
  const collections = await store.collections();
  const entries = await Promise.all(collections.map((collection) => store.list(collection)));
  return JSON.stringify(entries, (_key, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString() : value,
  );
}

describe('an authorization', () => {
  it('completes on another replica, and gives the plugin only the access token', async () => {
    const { server, replicas, store, fixture, host } = await startMailHosts({ count: 2 });
    expect(await callMail(host, 'ada')).toMatchObject({
      fault: 'not-connected',
      problems: [{ remediation: { action: 'login', pluginId: ID, key: 'token', userId: 'ada' } }],
    });
    expect(host.record(ID)).toMatchObject({ status: 'loaded', problems: [] });

    const callbackUrl = await getCallbackUrl(host, server, ID, 'ada');
    expect(await dumpStore(host.store)).toContain('codeVerifier');
    expect(await dumpStore(store)).not.toContain('codeVerifier');
    const completed = await replicas[1].completeAuthorization(callbackUrl, { userId: 'ada', actor: 'web' });
    expect(completed).toEqual({ pluginId: ID, key: 'token', userId: 'ada' });
    const { token, shared } = await callMail(host, 'ada');
    expect(await server.findAccessToken(token)).toMatchObject({ accountId: 'ada' });
    expect(shared).toEqual({});
    expect(await callMail(host, 'bob')).toMatchObject({ fault: 'not-connected' });
    expect(await callMail(host)).toMatchObject({ fault: 'not-connected' });
    expect((await host.getUserRecord(ID, 'ada')).secrets).toMatchObject([{ set: true, oauth: true }]);
    expect(await host.callTool('acme_mail_leak', {}, { caller: { userId: 'ada' } })).toMatchObject({
      content: '[secret]',
    });

    const audit = await host.listAuditEntries({ pluginId: ID });
    expect(audit.entries.slice(0, 2)).toMatchObject([
      { action: 'completeAuthorization', actor: 'web', userId: 'ada', changes: [{ path: 'secrets.token' }] },
      { action: 'setOAuthClient' },
    ]);
    const visibleText = (await dumpStore(store)) + JSON.stringify(audit) + fixture.logText();
    for (const secret of [token, server.tokenResponses[0].refresh_token, CLIENT.clientSecret])
      expect(visibleText).not.toContain(secret);
  });

  it('is single-use, expires, and is bound to its user and issuer', async () => {
    const { server, replicas, host } = await startMailHosts({ count: 2 });
    const invalid = { code: 'invalid-authorization' };
    const callbackUrl = await getCallbackUrl(host, server, ID, 'ada');
    await expect(host.completeAuthorization(callbackUrl, { userId: 'bob' })).rejects.toMatchObject(invalid);
    const outcomes = await Promise.allSettled(replicas.map((replica) => replica.completeAuthorization(callbackUrl)));
    expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual([invalid.code, undefined]);
    for (const url of ['', 'http://[', '/callback?code=1&state=2'])
      await expect(host.completeAuthorization(url)).rejects.toMatchObject(invalid);

    const otherIssuerUrl = new URL(await getCallbackUrl(host, server, ID, 'bob'));
    otherIssuerUrl.searchParams.set('iss', 'https://other.example');
    await expect(host.completeAuthorization(otherIssuerUrl)).rejects.toMatchObject({ code: 'authorization-failed' });
    await expect(logIn(host, server, ID, 'bob', null)).rejects.toMatchObject({
      problems: [{ details: { error: 'access_denied' } }],
    });
    const lateUrl = await getCallbackUrl(host, server, ID, 'bob');
    advanceClock(601);
    await expect(host.completeAuthorization(lateUrl)).rejects.toMatchObject(invalid);
    expect(server.tokenResponses).toHaveLength(1);
    for (const redirectUrl of [undefined, 'http://app.example/callback', 'https://app.example/#a'])
      await expect(host.startAuthorization(ID, 'token', { redirectUrl })).rejects.toMatchObject(invalid);
  });

  it('leaves nothing of a deleted user, even during the code exchange', async () => {
    const { server, host } = await startMailHosts();
    await logIn(host, server, ID, 'ada');
    await getCallbackUrl(host, server, ID, 'ada');
    server.intercept = async ({ url }) => void (url === '/token' && (await host.deleteUser('ada')));
    await expect(logIn(host, server, ID, 'ada')).rejects.toMatchObject({ code: 'invalid-authorization' });
    expect(await dumpStore(host.store)).not.toMatch(/codeVerifier|refreshToken/);
    expect(await host.store.keys(`users/${getUserKey('ada')}/oauth-pending`)).toEqual([]);
    expect(await callMail(host, 'ada')).toMatchObject({ fault: 'not-connected' });
  });

  it('needs a grant for a private token endpoint, and follows no redirect', async () => {
    const server = await startTestServer();
    const { host } = await startHost({
      mail: createMailPlugin({ oauth: { ...server.oauth, clientId: PUBLIC_CLIENT_ID } }),
    });
    await expect(logIn(host, server, ID)).rejects.toMatchObject({
      problems: [{ code: 'access-denied', remediation: { access: { network: [server.host] } } }],
    });
    expect(server.requests).not.toContain('/token');
    await host.grant(ID, { network: [server.host] });
    await logIn(host, server, ID);
    server.intercept = async ({ url }, response) =>
      url === '/token' && response.writeHead(307, { location: '/moved' }).end();
    await expect(logIn(host, server, ID)).rejects.toMatchObject({ code: 'authorization-failed' });
    expect(server.requests).not.toContain('/moved');
  });

  it('uses a client from the options only at its own token endpoint', async () => {
    const server = await startTestServer();
    const createOptions = (tokenUrl) => ({
      grants: { [ID]: { network: [server.host] } },
      oauthClients: { [ID]: { token: { ...CLIENT, tokenUrl } } },
    });
    const plugins = { mail: createMailPlugin({ oauth: server.oauth }) };
    const { host, fixture } = await startHost(plugins, createOptions(`${server.issuer}/other`));
    await expect(logIn(host, server, ID)).rejects.toMatchObject({ code: 'oauth-client-missing' });
    await logIn(await fixture.host(createOptions(server.oauth.tokenUrl)), server, ID);
    expect(await callMail(host)).toMatchObject({ ok: true });
    expect(() => createPluginHost(createOptions(undefined))).toThrow(/tokenUrl/);
  });

  it('sends no token or client secret to the endpoints of a new version', async () => {
    const { server, host } = await startMailHosts();
    await logIn(host, server, ID, 'ada');
    const pendingUrl = await getCallbackUrl(host, server, ID, 'bob');
    const oauth = { ...server.oauth, tokenUrl: `${server.issuer}/other` };
    const bundle = await packPlugin(createMailPlugin({ scope: 'user', oauth }, '2.0.0'));
    await expect(host.install(bundle, { approve: () => false })).rejects.toMatchObject({ code: 'approval-needed' });
    await host.install(bundle, { approve: () => true });
    advanceClock(30);
    await expect(host.completeAuthorization(pendingUrl)).rejects.toMatchObject({ code: 'invalid-authorization' });
    expect(await callMail(host, 'ada')).toMatchObject({ fault: 'not-connected' });
    await expect(logIn(host, server, ID, 'ada')).rejects.toMatchObject({ code: 'oauth-client-missing' });
    expect(server.requests).not.toContain('/other');
    await host.install(await packPlugin(createMailPlugin({ scope: 'user', required: true }, '3.0.0')), {
      approve: () => true,
    });
    expect(await callMail(host, 'ada')).toMatchObject({ fault: 'not-connected' });
  });

  it.each([
    { tokenUrl: 'http://auth.example/token' },
    { authorizationUrl: 'https://a:b@auth.example' },
    { scopes: ['a b'] },
  ])('is not offered by a manifest with %j', async (fields) => {
    const oauth = { authorizationUrl: 'https://auth.example/a', tokenUrl: 'https://auth.example/t', ...fields };
    const { host } = await startHost({ mail: createMailPlugin({ oauth }) });
    expect(host.records()[0]).toMatchObject({
      status: 'error',
      error: expect.stringContaining(Object.keys(fields)[0]),
    });
  });
});

describe.each([
  ['user', 'ada'],
  ['host', undefined],
])('a token with the scope "%s"', (scope, userId) => {
  it('is refreshed once across replicas, without a restart', async () => {
    const { server, replicas, host } = await startMailHosts({ count: 2, scope });
    await logIn(host, server, ID, userId);
    await vi.waitUntil(async () => userId ?? replicas[1].record(ID).secrets[0].set);
    const before = await Promise.all(replicas.map((replica) => callMail(replica, 'ada')));
    for (const refreshCount of [1, 2]) {
      advanceClock(EXPIRED_SECONDS);
      const results = await Promise.all(Array.from({ length: 20 }, (_, index) => callMail(replicas[index % 2], 'ada')));
      expect(server.countRefreshes()).toBe(refreshCount);
      const token = server.tokenResponses.at(-1).access_token;
      expect(results).toEqual(results.map((_, index) => ({ ...before[index % 2], token })));
    }
  });

  it('survives an outage of the authorization server, and is disconnected by invalid_grant', async () => {
    const { server, host } = await startMailHosts({ scope });
    await logIn(host, server, ID, userId);
    server.intercept = async (_request, response) => response.writeHead(503).end();
    advanceClock(3_550);
    expect(await callMail(host, 'ada')).toMatchObject({ token: server.tokenResponses[0].access_token });
    advanceClock(100);
    expect(await callMail(host, 'ada')).toMatchObject({
      fault: 'unavailable',
      problems: [{ code: 'authorization-failed' }],
    });
    server.intercept = async () => false;
    expect(await callMail(host, 'ada')).toMatchObject({ ok: true });

    await server.revokeGrant(userId ?? 'operator');
    advanceClock(EXPIRED_SECONDS);
    expect(await callMail(host, 'ada')).toMatchObject({
      fault: 'not-connected',
      problems: [{ remediation: { action: 'login' } }],
    });
    expect(host.record(ID)).toMatchObject({ status: 'loaded', problems: [] });
    await logIn(host, server, ID, userId);
    expect(await callMail(host, 'ada')).toMatchObject({ ok: true });
  });
});

describe('a refresh', () => {
  it('keeps a rotated token until the store is back, also while the host closes', async () => {
    const { server, host, store, startReplica } = await startMailHosts();
    await logIn(host, server, ID, 'ada');
    const failures = { remaining: 0 };
    const commit = (...args) =>
      failures.remaining-- > 0
        ? Promise.reject(new HostError('store-unavailable', 'Unreachable.'))
        : store.commit(...args);
    const replica = await startReplica({
      store: { ...store, commit, update: (...args) => commit({}).then(() => store.update(...args)) },
    });
    await callMail(replica, 'ada');
    server.intercept = async () => void (failures.remaining = 4);
    advanceClock(EXPIRED_SECONDS);
    const call = callMail(replica, 'ada');
    await vi.waitUntil(() => server.countRefreshes() === 1);
    await Promise.all([replica.close(), call]);
    expect(failures.remaining).toBeLessThan(0);
    expect(await callMail(host, 'ada')).toMatchObject({ token: server.tokenResponses[1].access_token });
    expect(server.countRefreshes()).toBe(1);
  });

  it('is not needed for a cached token, which causes no read of the store', async () => {
    const { server, host, store, startReplica } = await startMailHosts();
    await logIn(host, server, ID, 'ada');
    const readCollections = [];
    const spyOn = (method) => (collection, key) => (readCollections.push(collection), store[method](collection, key));
    const replica = await startReplica({ store: { ...store, get: spyOn('get'), getEntry: spyOn('getEntry') } });
    await callMail(replica, 'ada');
    expect(readCollections).toContain(`secrets/users/${getUserKey('ada')}/values`);
    readCollections.length = 0;
    expect(await callMail(replica, 'ada')).toMatchObject({ ok: true });
    expect(readCollections.filter((name) => name.startsWith('secrets'))).toEqual([]);
  });

  it('disconnects an expired token that has no refresh token', async () => {
    const { server, host } = await startMailHosts();
    server.issuesRefreshTokens = false;
    await logIn(host, server, ID, 'ada');
    advanceClock(EXPIRED_SECONDS);
    expect(await callMail(host, 'ada')).toMatchObject({ fault: 'not-connected' });
  });
});
