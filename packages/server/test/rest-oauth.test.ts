import { expect, it } from 'vitest';
import { CLIENT, REDIRECT_URL } from '../../host/test/authorization-server.js';
import { createToolPlugin } from '../../host/test/fixture.js';
import { startTestServer } from '../../host/test/oauth-fixture.js';
import { createRestClient } from './fixture.js';
import { createUsersFixture } from './users-fixture.js';

const AUTHORIZE_ROUTE = 'POST /api/user/plugins/acme.mail/secrets/token/authorize';
const CALL_ROUTE = 'POST /api/tools/acme_mail_token/call';

async function createOAuthFixture(options) {
  const issuerServer = await startTestServer();
  const secrets = [{ key: 'token', label: 'Mail', required: true, scope: 'user', oauth: issuerServer.oauth }];
  // Reversed, because a result is redacted for its user's secrets.
  const mail = createToolPlugin(
    'acme.mail',
    { token: `return [...ctx.secrets.token].reverse().join('')` },
    { secrets },
  );
  const fixture = await createUsersFixture({ mail }, options);
  await fixture.olga.fetchJson('POST /api/plugins/acme.mail/grant', { network: [issuerServer.host] });
  await fixture.olga.fetchJson('PUT /api/plugins/acme.mail/secrets/token/client', CLIENT);
  async function getConnectedAccount(client) {
    const { content } = await client.fetchJson(CALL_ROUTE);
    return (await issuerServer.findAccessToken([...content].reverse().join(''))).accountId;
  }
  return { ...fixture, issuerServer, getConnectedAccount };
}

it('completes an authorization only in the browser that started it', async () => {
  const { alice, bob, olga, issuerServer, runningServer, getConnectedAccount } = await createOAuthFixture();
  expect(await alice.fetchJson(CALL_ROUTE)).toMatchObject({
    problems: [{ remediation: { action: 'login', key: 'token' } }],
  });
  const getCookie = ({ headers }) => headers['set-cookie'][0].split(';')[0];
  const [started, otherStarted] = [await alice.send(AUTHORIZE_ROUTE), await bob.send(AUTHORIZE_ROUTE)];
  const { pathname, search } = new URL(await issuerServer.authorize(started.body.url, 'alice@mail'));
  const sendCallback = (cookie) =>
    createRestClient(runningServer.url).send(`GET ${pathname}${search}`, undefined, { cookie, authorization: '' });
  for (const cookie of ['', getCookie(otherStarted)]) expect(await sendCallback(cookie)).toMatchObject({ status: 403 });
  expect(await sendCallback(getCookie(started))).toMatchObject({ status: 200 });
  expect(await sendCallback(getCookie(started))).toMatchObject({ status: 400 });

  expect(await getConnectedAccount(alice)).toBe('alice@mail');
  expect(await bob.fetchJson(CALL_ROUTE)).toMatchObject({ fault: 'not-connected' });
  expect((await olga.fetchJson('GET /api/audit?userId=alice')).entries).toMatchObject([
    { action: 'completeAuthorization', actor: 'alice' },
  ]);
  await alice.fetchJson('DELETE /api/user/plugins/acme.mail/secrets/token');
  expect(await alice.fetchJson(CALL_ROUTE)).toMatchObject({ fault: 'not-connected' });
});

it("accepts the callback URL of the application's own page only from the user who started", async () => {
  const { alice, bob, issuerServer, getConnectedAccount } = await createOAuthFixture({
    oauthRedirectUrl: REDIRECT_URL,
  });
  const callbackUrl = await issuerServer.authorize((await alice.fetchJson(AUTHORIZE_ROUTE)).url, 'alice@mail');
  expect(await bob.send('POST /api/oauth/complete', { callbackUrl })).toMatchObject({
    body: { error: { code: 'invalid-authorization' } },
  });
  await alice.fetchJson('POST /api/oauth/complete', { callbackUrl });
  expect(await getConnectedAccount(alice)).toBe('alice@mail');
});

it('reports to a user that consent was denied, or that the operator has set no client', async () => {
  const { alice, olga, issuerServer } = await createOAuthFixture({ oauthRedirectUrl: REDIRECT_URL });
  const callbackUrl = await issuerServer.authorize((await alice.fetchJson(AUTHORIZE_ROUTE)).url, undefined);
  expect((await alice.send('POST /api/oauth/complete', { callbackUrl })).body.error).toEqual({
    code: 'authorization-failed',
    message: expect.stringContaining('denied access'),
  });
  await olga.fetchJson('DELETE /api/plugins/acme.mail/secrets/token/client');
  expect((await alice.send(AUTHORIZE_ROUTE)).body.error).toEqual({
    code: 'oauth-client-missing',
    message: expect.stringContaining('has not set an OAuth client'),
  });
});
