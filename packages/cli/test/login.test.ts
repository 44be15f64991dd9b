import { expect, it, vi } from 'vitest';
import { CLIENT, startAuthorizationServer } from '../../host/test/authorization-server.js';
import { createCliFixture, createToolPlugin } from './fixture.js';

it('connects users by a loopback redirect and by a pasted URL', async () => {
  await using server = await startAuthorizationServer();
  const fixture = createCliFixture(
    createToolPlugin('acme.mail', `return { ok: true, content: [...ctx.secrets.token].join(' ') };`, {
      secrets: [{ key: 'token', label: 'Mail', scope: 'user', oauth: server.oauth }],
    }),
  );
  const callAs = (userId) => fixture.run('call', 'acme_mail_run', '--user', userId);
  const startLogin = async (userId) => {
    const login = fixture.start('login', 'acme.mail', '--user', userId, '--json');
    const [url] = await vi.waitUntil(() => /^http.*$/m.exec(login.output.stderr), 20_000);
    return { ...login, callbackUrl: await server.authorize(url, userId) };
  };
  expect((await callAs('ada')).stderr).toContain('login acme.mail token --user=ada');
  expect((await fixture.run('login', 'acme.mail')).stderr).toContain('secret set-client acme.mail token --client-id');
  await fixture.pipe(CLIENT.clientSecret, 'secret', 'set-client', 'acme.mail', '--client-id', CLIENT.clientId);
  await fixture.run('grant', 'acme.mail', '--network', server.host);

  const redirected = await startLogin('ada');
  expect((await fetch(new URL('?state=other', redirected.callbackUrl))).status).toBe(404);
  expect((await fetch(redirected.callbackUrl)).status).toBe(200);
  expect(JSON.parse((await redirected.ended).stdout)).toEqual({ pluginId: 'acme.mail', key: 'token', userId: 'ada' });
  const pasted = await startLogin('bob');
  pasted.child.stdin.write(`not a URL\n${pasted.callbackUrl}\n`);
  expect(await pasted.ended).toMatchObject({ status: 0 });

  const token = (await callAs('bob')).stdout.replace(/\s/g, '');
  expect(await server.findAccessToken(token)).toMatchObject({ accountId: 'bob' });
});
