import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { pack } from '@dev3d/bundle';
import { expect, it, onTestFinished } from 'vitest';
import {
  createContributingPlugin,
  createHostFixture,
  createRole,
  createToolCallReply,
  startScriptedModel,
} from '../../agent/test/fixture.js';
import { createCodePlugin } from '../../host/test/fixture.js';
import { CLIENT } from '../../host/test/authorization-server.js';
import { startTestServer } from '../../host/test/oauth-fixture.js';
import { serve } from '../src/index.js';
import { findAccessibilityViolations, openPage } from './browser.js';
import { createDataPlugin, createServerFixture, createToolPlugin, listen } from './fixture.js';

const PEM = '-----BEGIN KEY-----\nfirst line of the key\n-----END KEY-----';

/** Clicks the same position twice, 250 ms apart. */
async function clickTwice(page, name) {
  const button = page.getByRole('button', { name }).first();
  await button.click({ trial: true });
  const { x, y } = await button.boundingBox();
  await page.mouse.click(x + 10, y + 10);
  await sleep(250);
  await page.mouse.click(x + 10, y + 10);
}

/** Serves a catalog of one plugin. `publish` replaces it, and `beforeDownload` runs before each download. */
async function startCatalog(beforeDownload = () => {}) {
  let offered;
  const server = createServer(async (request, response) => {
    const plugins = [{ manifest: offered.manifest, sha256: offered.sha256, downloadUrl: 'bundle.tar.gz' }];
    if (request.url === '/catalog.json') return response.end(JSON.stringify({ version: 1, name: 'Acme', plugins }));
    await beforeDownload(response);
    response.end(offered.bytes);
  });
  const publish = async (files) => {
    const bundle = await pack(createHostFixture({ offered: files }).path('plugins/offered'));
    offered = { ...bundle, manifest: JSON.parse(files['plugin.json']) };
  };
  return { url: `http://127.0.0.1:${await listen(server)}/catalog.json`, publish };
}

it('never replaces the tool on screen, and disables and searches tools', async () => {
  const { runningServer, host } = await createServerFixture({
    a: createToolPlugin('acme.a', { jot: `return 'a'` }, { name: 'Jotter' }),
    b: createToolPlugin('acme.b', { erase: `return 'b'` }, { name: 'Eraser' }),
  });
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Tools');
  await page.expectText('From Jotter');
  await host.disable('acme.a');
  await page.expectText('This tool is gone');
  expect(await page.getByRole('button', { name: 'Call tool' }).count()).toBe(0);
  await host.enable('acme.a');
  await page.getByLabel('Search tools').fill('erase');
  await expect.poll(() => page.getByRole('navigation', { name: 'Tools' }).innerText()).toBe('erase Eraser');
  await page.clickLink('erase');
  await page.expectText('From Eraser');
  await clickTwice(page, 'Disable tool');
  await page.expectText('It is disabled');
  expect(await host.callTool('acme_b_erase')).toMatchObject({ ok: false });
});

it('approves one write for a double click, shows its diff, and retries and continues the run', async () => {
  const write = (path) => createToolCallReply('write_file', { path, content: 'new line\n' });
  const { config } = await startScriptedModel([
    { ...write('first.txt'), text: 'Before the write.' },
    write('second.txt'),
    { text: 'After the writes.' },
    ({ last }) => ({ text: `Continued with ${last}` }),
    ({ last }) => ({ text: `Repeated ${last}` }),
  ]);
  const { runningServer, host, fetchJson } = await createServerFixture({}, { config });
  const firstFile = `${host.paths.workspaceRoot}/first.txt`;
  writeFileSync(firstFile, 'old line\n');
  await fetchJson('POST /api/runs', { brief: 'Write two files.' });
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Runs');
  await page.expectText(/Run: Write two files\.[^]*-old line\s+\+new line/);
  await clickTwice(page, 'Allow once');
  await page.expectText('second.txt');
  await page.clickButton('Deny');
  await page.clickLink(/^Write two files/);
  await page.expectText(/Before the write\.\s+write_file ok[^]*write_file denied[^]*After the writes\./);
  expect([readFileSync(firstFile, 'utf8'), await findAccessibilityViolations(page)]).toEqual(['new line\n', []]);
  await page.getByLabel('Next message').fill('one more');
  await page.clickButton('Continue run');
  await page.expectText('Continued with one more');
  await page.clickButton('Retry run');
  await page.expectText('Repeated one more');
});

it('confirms a dismissal, and lists a role that another client hires', async () => {
  const team = createContributingPlugin('acme.team', { roleTemplates: [createRole('clerk')] });
  const { runningServer, fetchJson } = await createServerFixture({ team });
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Roles');
  await page.expectText('template');
  await fetchJson('POST /api/roles/clerk/hire');
  await clickTwice(page, 'Dismiss');
  expect(await fetchJson('GET /api/roles')).toMatchObject([{ hiredAt: expect.any(Number) }]);
  await page.clickButton('Dismiss role');
  await page.expectText('Hire');
});

it('grants a denied host with one click, revokes it, and lists both in the audit log', async () => {
  const address = `127.0.0.1:${await listen(createServer((_, response) => response.end('reached')))}`;
  const tools = { get: `return (await fetch('http://${address}/')).text()` };
  const { runningServer } = await createServerFixture({
    web: createToolPlugin('acme.web', tools, { name: 'Web', access: { network: [address] } }),
  });
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Web');
  await page.expectText(/Network\s+none[^]*closed/);
  await page.clickLink('get');
  await page.clickButton('Call tool');
  await page.clickButton(`Grant network ${address}`);
  await page.expectText('Granted.');
  await page.clickButton('Call tool');
  await page.expectText('reached');
  await page.clickLink(/^Web$/);
  await page.clickButton(`Revoke ${address}`);
  await page.expectText('Revoked');
  await page.clickLink('Activity');
  await page.expectText(/Running on this server\s+Web[^]*revoke[^]*grant/);
});

it('collects the values that an install and an upgrade need, with their line breaks', async () => {
  const createVersion = (version, keys) =>
    createToolPlugin(
      'acme.vault',
      { read: `return [api.settings.region, ${keys.map((key) => `api.secrets.${key}.split('\\n').length`)}].join()` },
      {
        version,
        settings: [{ key: 'region', label: 'Region', type: 'string', required: true }],
        secrets: keys.map((key) => ({ key, label: `The ${key} key`, required: true })),
      },
    );
  const catalog = await startCatalog();
  await catalog.publish(createVersion('1.0.0', ['first']));
  const { runningServer, host } = await createServerFixture({}, { allowInstall: true });
  await host.addCatalog(catalog.url);
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Marketplace');
  await page.clickButton('Review and install');
  await page.getByLabel('Region').fill('north');
  await page.getByLabel('The first key').fill(PEM);
  await page.clickButton('Approve and install');
  await page.expectText('version 1.0.0');
  expect((await host.callTool('acme_vault_read')).content).toBe('north,3');

  await catalog.publish(createVersion('1.1.0', ['first', 'second']));
  await page.clickLink('Marketplace');
  await page.clickButton('Check for updates');
  await page.clickButton('Review this version');
  await page.getByLabel('The second key').fill('a single line');
  await page.clickButton('Approve and upgrade');
  await page.expectText('version 1.1.0');
  expect((await host.callTool('acme_vault_read')).content).toBe('north,3,1');
});

it('cancels an install when its dialog is closed', async () => {
  const [started, aborted] = [Promise.withResolvers(), Promise.withResolvers()];
  let isStalled = false;
  const catalog = await startCatalog((response) => {
    if (!isStalled) return undefined;
    started.resolve();
    response.on('close', aborted.resolve);
    return aborted.promise;
  });
  await catalog.publish(createDataPlugin('acme.slow'));
  const { runningServer, host } = await createServerFixture({}, { allowInstall: true });
  await host.addCatalog(catalog.url);
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Marketplace');
  await page.clickButton('Review and install');
  await page.expectText('Approve and install');
  isStalled = true;
  await page.clickButton('Approve and install');
  await started.promise;
  await page.clickButton('Cancel');
  await aborted.promise;
  expect(host.records()).toEqual([]);
});

it('imports an MCP server, and stores its missing secret', async () => {
  const { runningServer, host } = await createServerFixture({}, { allowInstall: true });
  const authorizations = [];
  const server = createServer(({ headers }, response) => {
    authorizations.push(headers.authorization);
    response.writeHead(503).end();
  });
  const url = `http://127.0.0.1:${await listen(server)}/mcp`;
  const config = { mcpServers: { tracker: { url, headers: { Authorization: 'Bearer ${TRACKER_TOKEN}' } } } };
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Marketplace');
  await page.getByLabel("An MCP client's configuration").fill(JSON.stringify(config));
  await page.clickButton('Review import');
  await page.getByRole('dialog').getByLabel('A secret that it needs').fill('tracker-token-value');
  expect([host.records(), await findAccessibilityViolations(page)]).toEqual([[], []]);
  await page.clickButton('Approve and add');
  await expect.poll(() => authorizations).toContain('Bearer tracker-token-value');
});

it('connects an account by OAuth', async () => {
  const issuerServer = await startTestServer();
  const secrets = [{ key: 'token', label: 'Mailbox', oauth: issuerServer.oauth }];
  const mail = createToolPlugin('acme.mail', { check: `return typeof ctx.secrets.token` }, { name: 'Mail', secrets });
  const { runningServer, host } = await createServerFixture({ mail });
  await host.grant('acme.mail', { network: [issuerServer.host] });
  await host.setOAuthClient('acme.mail', 'token', CLIENT);
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Mail');
  await page.clickLink('Settings');
  await page.clickButton('Connect account');
  const url = await page.getByRole('link', { name: `Continue at ${issuerServer.host}` }).getAttribute('href');
  const callbackTab = await page.context().newPage();
  await callbackTab.goto(await issuerServer.authorize(url, 'operator@mail'));
  await page.expectText('Disconnect');
  expect((await host.callTool('acme_mail_check')).content).toBe('string');
});

it('runs a schedule on request', async () => {
  const source = `export function activate(api) { api.schedules.register({ name: 'sweep', cron: '@yearly', run() {} }); }`;
  const { runningServer } = await createServerFixture({ timer: createCodePlugin('acme.timer', source) });
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Activity');
  await page.expectText(/sweep\s+@yearly\s+never/);
  await page.clickButton('Run now sweep');
  await page.expectText(/@yearly\s+ok/);
});

it('keeps eight tabs live, without a token in their URLs, through a closed tab and a restart', async () => {
  const { runningServer, host } = await createServerFixture({ a: createDataPlugin('acme.a') });
  const first = await openPage(runningServer.consoleUrl);
  await first.expectText('loaded');
  const tabs = [];
  for (let index = 0; index < 8; index++) {
    tabs.push(await first.context().newPage());
    await tabs.at(-1).goto(`${runningServer.url}/#/plugins`);
  }
  const expectInEveryTab = async (pattern) => {
    for (const tab of tabs) await expect.poll(() => tab.locator('body').innerText()).toMatch(pattern);
  };
  await expectInEveryTab(/live ·[^]*loaded/);
  await first.close();
  await host.disable('acme.a');
  await expectInEveryTab(/live ·[^]*disabled/);
  await runningServer.close();
  await expectInEveryTab(/offline ·[^]*disabled/);
  await host.enable('acme.a');
  const restarted = await serve({ host, port: Number(new URL(runningServer.url).port), token: runningServer.token });
  onTestFinished(() => restarted.close());
  await tabs[0].reload();
  await expectInEveryTab(/live ·[^]*loaded/);
});

it('explains a wrong token, accepts the whole URL, and shows a missing page as not found', async () => {
  const { runningServer, fixture } = await createServerFixture({ broken: { 'plugin.json': '{' } });
  const page = await openPage(runningServer.url);
  await page.getByLabel('Token').fill('wrong…');
  await page.clickButton('Sign in');
  await page.expectText('rejected this token');
  await page.getByLabel('Token').fill(runningServer.consoleUrl);
  await page.clickButton('Sign in');
  await page.clickLink('broken');
  await page.expectText('Retry');
  writeFileSync(fixture.path('plugins/broken/plugin.json'), createDataPlugin('acme.fixed')['plugin.json']);
  await page.clickButton('Retry');
  await expect.poll(() => page.url()).toMatch(/plugins\/acme\.fixed$/);
  for (const path of ['plugins/100%', 'runs/none', 'nothing']) {
    await page.goto(`${runningServer.url}/#/${path}`);
    await page.reload();
    await page.expectText('Not found');
  }
});
