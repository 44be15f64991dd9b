import { expect, it } from 'vitest';
import { createHostFixture, createToolPlugin, startHost } from './fixture.js';

const ID = 'acme.mail';
const TOKEN = 'tok-0123456789abcdef';

const createMailPlugin = (manifest = {}) =>
  createToolPlugin(
    ID,
    { send: `return 'sent';` },
    {
      permissions: ['tools', 'settings'],
      settings: [{ key: 'limit', label: 'Limit', type: 'number', default: 5, scope: 'user' }],
      secrets: [{ key: 'token', label: 'Token', scope: 'user' }],
      ...manifest,
    },
  );

const listEntries = async (host, query) => (await host.listAuditEntries(query)).entries.reverse();

async function dumpStore({ store }) {
  const collections = await store.collections();
  return JSON.stringify(await Promise.all(collections.map(async (name) => [name, await store.list(name)])));
}

it('stores each change with its actor, time and difference, and never a secret', async () => {
  const { host } = await startHost({ mail: createMailPlugin() }, { start: 'lazy', actor: 'deploy-script' });
  const startedAt = Date.now();
  const options = { actor: 'olga' };
  await host.configure(ID, { limit: 7 }, options);
  await host.configure(ID, { limit: 9 });
  await host.grant(ID, { network: ['api.acme.test'] }, options);
  await host.setSecret(ID, 'token', TOKEN, options);
  await host.setSecret(ID, 'token', `${TOKEN}2`, options);
  await host.disableTool('acme_mail_send', options);
  await host.setLimits({ callMs: 1000 }, options);
  await host.disable(ID, options);
  await expect(host.configure(ID, { limit: 'many' }, options)).rejects.toMatchObject({ code: 'invalid-setting' });

  const entries = await listEntries(host);
  expect(entries.map(({ action, actor, pluginId, changes }) => [action, actor, pluginId, ...changes])).toEqual([
    ['configure', 'olga', ID, { path: 'settings.limit', after: 7 }],
    ['configure', 'deploy-script', ID, { path: 'settings.limit', before: 7, after: 9 }],
    ['grant', 'olga', ID, { path: 'grants.network', after: ['api.acme.test'] }],
    ['setSecret', 'olga', ID, { path: 'secrets.token', after: '[secret]' }],
    ['setSecret', 'olga', ID, { path: 'secrets.token', before: '[secret]', after: '[secret]' }],
    ['disableTool', 'olga', ID, { path: 'tools.send', after: 'disabled' }],
    ['setLimits', 'olga', null, { path: 'limits.callMs', after: 1000 }],
    ['disable', 'olga', ID, { path: 'enabled', after: false }],
  ]);
  expect(entries.every(({ at }) => at >= startedAt && at <= Date.now())).toBe(true);
});

it('records what an install, an upgrade and a removal approved', async () => {
  const fixture = createHostFixture();
  fixture.write('v1', createMailPlugin());
  fixture.write('v2', createMailPlugin({ version: '2.0.0', access: { network: ['api.acme.test'] } }));
  const host = await fixture.host();
  await host.install(fixture.path('v1'), { actor: 'olga' });
  await host.install(fixture.path('v2'), { actor: 'omar', approve: () => true });
  await host.remove(ID, { actor: 'olga' });

  const entries = await listEntries(host, { pluginId: ID });
  const findChange = ({ changes }, path) => changes.find((change) => change.path === path);
  expect(entries.map((entry) => [entry.action, entry.actor, findChange(entry, 'version')])).toEqual([
    ['install', 'olga', { path: 'version', after: '1.0.0' }],
    ['install', 'omar', { path: 'version', before: '1.0.0', after: '2.0.0' }],
    ['remove', 'olga', { path: 'version', before: '2.0.0' }],
  ]);
  expect(findChange(entries[1], 'approved').after).toContain('network api.acme.test');
});

it("attributes concurrent changes, pages them, and deletes a user's entries with the user", async () => {
  const { host } = await startHost({ mail: createMailPlugin() }, { auditCalls: true });
  const userIds = ['ada@acme.test', 'bob@acme.test', 'eve@acme.test'];
  await Promise.all(userIds.map((userId) => host.setSecret(ID, 'token', TOKEN, { userId, actor: userId })));
  await host.callTool('acme_mail_send', { text: 'private' }, { caller: { userId: userIds[0] }, callId: 'call-1' });
  expect(await listEntries(host, { userId: userIds[0] })).toMatchObject([
    { action: 'setSecret', actor: userIds[0] },
    { action: 'call', pluginId: ID, call: { name: 'acme_mail_send', callId: 'call-1', ok: true } },
  ]);
  expect(await dumpStore(host)).not.toContain('private');

  await host.deleteUser(userIds[0], { actor: userIds[0] });
  expect(await dumpStore(host)).not.toContain(userIds[0]);
  const firstPage = await host.listAuditEntries({ pluginId: ID, limit: 1 });
  const secondPage = await host.listAuditEntries({ pluginId: ID, limit: 1, cursor: firstPage.nextCursor });
  const actors = [...firstPage.entries, ...secondPage.entries].map(({ actor, userId }) => actor === userId && actor);
  expect(actors.sort()).toEqual(userIds.slice(1));
  expect(secondPage.nextCursor).toBeUndefined();

  expect(await host.pruneAuditEntries(Date.now() + 1)).toBe(5);
  expect(await listEntries(host)).toMatchObject([{ action: 'pruneAuditEntries' }]);
  await expect(host.listAuditEntries({ cursor: 'x' })).rejects.toMatchObject({ code: 'invalid-option' });
});

it('attributes a call to its plugin although the tool is disabled during the call', async () => {
  const plugin = createToolPlugin(ID, { send: 'await new Promise(() => {});' });
  const { host } = await startHost({ plugin }, { auditCalls: true });
  const controller = new AbortController();
  const call = host.callTool('acme_mail_send', {}, { signal: controller.signal });
  await host.disableTool('acme_mail_send');
  controller.abort();
  await call;
  expect(await listEntries(host, { pluginId: ID })).toMatchObject([{ action: 'disableTool' }, { action: 'call' }]);
});
