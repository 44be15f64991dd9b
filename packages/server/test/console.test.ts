import { createServer } from 'node:http';
import { pack } from '@dev3d/bundle';
import { PANEL_PLACEMENTS } from '@dev3d/core/internal';
import { expect, it } from 'vitest';
import {
  createToolCallReply,
  createContributingPlugin,
  createHostFixture,
  startScriptedModel,
  createPlugin,
  createRole,
} from '../../agent/test/fixture.js';
import { createCodePlugin } from '../../host/test/fixture.js';
import { findAccessibilityViolations, openPage } from './browser.js';
import { createDataPlugin, listen, createServerFixture, createToolPlugin } from './fixture.js';

const MARKUP = '<img src=x onerror="document.title=1">';
const body = [
  { kind: 'metric', label: 'Queue', value: '12', unit: 'jobs' },
  { kind: 'keyValue', label: 'Runtime', rows: [{ key: 'Region', value: 'north' }] },
  { kind: 'table', label: 'Jobs', columns: ['Job', 'State'], rows: [['index', 'waiting']] },
  { kind: 'list', label: 'Notes', items: [MARKUP] },
  { kind: 'bars', label: 'Load', bars: [{ label: 'Morning', value: 3 }] },
  { kind: 'note', text: 'All is well.' },
];
const uiPanels = PANEL_PLACEMENTS.map((placement) => ({
  id: placement,
  title: `Shown in ${placement}`,
  placement,
  body,
}));
const board = createDataPlugin('acme.board', {
  name: 'Board',
  description: MARKUP,
  permissions: ['ui'],
  contributes: { uiPanels },
});

const properties = {
  name: { type: 'string' },
  times: { type: 'integer' },
  loud: { type: 'boolean' },
  tags: { type: 'array' },
};
const greeter = createCodePlugin(
  'acme.greeter',
  `export function activate(api) {
    api.registerTool({ name: 'greet', description: 'Greets.', effect: 'read', parameters: ${JSON.stringify({ type: 'object', properties, required: ['name'] })},
      run(args) { api.log('info', 'greeted ' + args.name); return { ok: true, content: api.settings.word + ' ' + JSON.stringify(args) }; } });
  }`,
  {
    name: 'Greeter',
    settings: [{ key: 'word', label: 'Greeting', type: 'string', default: 'hello' }],
    secrets: [{ key: 'token', label: 'API token' }],
    contributes: { toolNames: ['greet'] },
  },
);

it('prompts for the token, and removes it from the URL', async () => {
  const { runningServer } = await createServerFixture();
  const page = await openPage(runningServer.url);
  await page.getByLabel('Token').fill(runningServer.token);
  await page.keyboard.press('Enter');
  await page.expectText('No plugins yet');
  const direct = await openPage(runningServer.consoleUrl);
  await direct.expectText('No plugins yet');
  expect(direct.url()).not.toContain(runningServer.token);
});

it('configures a plugin, tries its tool, shows its calls and log, and reflects changes by other clients', async () => {
  const { runningServer, host } = await createServerFixture({ greeter });
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Greeter');
  await page.expectText(/Tools\s+1\s+1[^]*node-permissions/);
  await page.clickLink('Settings');
  await page.getByLabel('Greeting').fill('ahoy');
  await page.clickButton('Save settings');
  await page.expectText('Saved.');
  await page.getByLabel('API token').fill('very-secret-value');
  await page.clickButton('Store secret');
  await page.expectText('Remove secret');
  await expect.poll(() => page.getByLabel('API token').inputValue()).toBe('');

  await page.clickLink('Tools');
  await page.getByLabel('name', { exact: true }).fill('Ada');
  await page.getByLabel('times').fill('2');
  await page.getByLabel('loud').selectOption('false');
  await page.getByLabel('tags').fill('[1');
  await page.clickButton('Call tool');
  await page.expectText('tags is not valid JSON');
  await page.getByLabel('tags').fill('[1]');
  await page.clickButton('Call tool');
  await page.expectText('ahoy {"name":"Ada","times":2,"loud":false,"tags":[1]}');
  await page.getByLabel('tags').fill(JSON.stringify([...Array(30_000).fill(1), 777]));
  await page.clickButton('Call tool');
  await page.getByRole('button', { name: /^Show all/ }).click();
  await page.expectText(',777]}');

  await page.clickLink(/^Greeter$/);
  await page.clickLink('Calls');
  await page.expectText('2 calls, 0 failed');
  await page.clickLink('Logs');
  await host.callTool('acme_greeter_greet', { name: 'Grace' });
  await page.expectText(/greeted Grace[^]*greeted Ada/);
  await page.clickButton('Reload');
  await page.expectText('Reloaded.');
  await host.disable('acme.greeter');
  await page.clickButton('Enable');
  await page.expectText('Enabled.');
  expect(host.record('acme.greeter').status).toBe('loaded');
});

it('keeps the line breaks of one setting when another is saved', async () => {
  const settings = [
    { key: 'footer', label: 'Footer', type: 'string', default: '' },
    { key: 'title', label: 'Title', type: 'string', default: '' },
  ];
  const { runningServer, host } = await createServerFixture({
    letters: createDataPlugin('acme.letters', { name: 'Letters', settings }),
  });
  await host.configure('acme.letters', { footer: 'Yours,\r\nAda' });
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Letters');
  await page.clickLink('Settings');
  await page.getByLabel('Title').fill('Dear');
  await page.clickButton('Save settings');
  await page.expectText('Saved.');
  expect(host.record('acme.letters').settings).toEqual({ footer: 'Yours,\r\nAda', title: 'Dear' });
});

it('installs after an approval, shows what an upgrade adds, rolls back and removes', async () => {
  const release = async (version, access) => {
    const files = createToolPlugin(
      'acme.notes',
      { version: `return '${version}'` },
      { name: 'Notes', version, access },
    );
    return {
      ...(await pack(createHostFixture({ notes: files }).path('plugins/notes'))),
      manifest: JSON.parse(files['plugin.json']),
    };
  };
  let offered = await release('1.0.0');
  const catalog = createServer(({ url }, response) => {
    const plugins = [{ manifest: offered.manifest, sha256: offered.sha256, downloadUrl: 'notes.tar.gz' }];
    response.end(url === '/catalog.json' ? JSON.stringify({ version: 1, name: 'Acme', plugins }) : offered.bytes);
  });
  const { runningServer, host } = await createServerFixture({}, { allowInstall: true });
  const version = async () => (await host.callTool('acme_notes_version')).content;
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Marketplace');
  await page.getByLabel('Catalog URL').fill(`http://127.0.0.1:${await listen(catalog)}/catalog.json`);
  await page.clickButton('Add catalog');
  await page.clickButton('Review and install');
  await page.expectText(/It may\s+run code[^]*unsigned[^]*What this machine enforces/);
  expect([host.records(), await findAccessibilityViolations(page)]).toEqual([[], []]);
  await page.clickButton('Approve and install');
  await page.expectText('version 1.0.0');

  offered = await release('1.1.0', { network: ['api.example.com'] });
  await page.clickLink('Marketplace');
  await page.clickButton('Check for updates');
  await page.expectText('Checked.');
  await page.clickLink('1.0.0 installed');
  await page.clickButton('Upgrade to 1.1.0');
  await page.expectText(/New in this version, it may\s+.*api\.example\.com/);
  await page.clickButton('Approve and upgrade');
  await expect.poll(version).toBe('1.1.0');
  await page.expectText('version 1.1.0');
  await page.clickButton('Roll back to 1.0.0');
  await page.expectText(/It will no longer\s+.*api\.example\.com/);
  await page.clickButton('Approve and roll back');
  await expect.poll(version).toBe('1.0.0');
  await page.clickButton('Roll back to 1.1.0');
  await page.expectText(/Unlike now, it may\s+.*api\.example\.com/);
  await page.clickButton('Cancel');
  await page.clickButton('Remove');
  await page.clickButton('Remove plugin');
  await page.expectText('No plugins yet');
});

it('hires a role, explains its route, and streams a run through its approval and question', async () => {
  const question = {
    id: 'tone',
    question: 'Which tone?',
    options: ['warm', 'dry'].map((value) => ({ value, label: value })),
  };
  const desk = createPlugin(
    'acme.desk',
    `tool('send', async () => (await api.ui.ask({ questions: [${JSON.stringify(question)}] })).tone, 'external');`,
  );
  const { config } = await startScriptedModel([
    'The reply to the connection test.',
    createToolCallReply('acme_desk_send'),
    ({ last }) => ({ text: `So far: ${last}`, fault: 'hang' }),
  ]);
  const { runningServer } = await createServerFixture(
    { desk, team: createContributingPlugin('acme.team', { roleTemplates: [createRole('clerk')] }) },
    { config },
  );
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Roles');
  await page.clickButton('Hire');
  await page.getByLabel('Tool to grant').fill('acme_desk_send');
  await page.clickButton('Grant tool');
  await page.expectText(/Tools\s+send \(/);
  await page.clickLink('Models');
  await page.clickButton('Test connection');
  await page.expectText('It responded.');
  await page.getByLabel('Role').selectOption('clerk');
  await page.clickButton('Explain route');
  await page.expectText('Considered');

  await page.clickLink('Runs');
  await page.getByLabel('Brief').fill('Send it.');
  await page.getByLabel('Run with').selectOption({ label: 'clerk, The clerk' });
  await page.clickButton('Start run');
  await page.expectText('Approval needed');
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await page.clickButton('Allow once');
  await page.getByLabel('dry').check();
  await page.clickButton('Answer');
  await page.expectText('So far: "dry"');
  await page.clickButton('Cancel run');
  await page.expectText('cancelled');
});

it('renders all six widgets in all four placements, with plugin text as text', async () => {
  const { runningServer } = await createServerFixture({ board });
  const page = await openPage(runningServer.consoleUrl);
  const locations = {
    'office-overlay': 'plugins',
    inspector: 'plugins/acme.board',
    settings: 'plugins/acme.board/settings',
    runs: 'runs',
  };
  for (const [placement, path] of Object.entries(locations)) {
    await page.goto(`${runningServer.url}/#/${path}`);
    await page.expectText(
      new RegExp(`Shown in ${placement}[^]*12 jobs[^]*north[^]*waiting[^]*<img src=x[^]*Morning[^]*All is well`),
    );
    expect([await page.locator('.panel').count(), await page.locator('img').count()]).toEqual([1, 0]);
  }
});

it.each([
  ['light', 1280],
  ['dark', 360],
])(
  'passes the accessibility check on every page, %s at %i pixels',
  { timeout: 180_000 },
  async (colorScheme, width) => {
    const { runningServer, host } = await createServerFixture(
      {
        board,
        greeter,
        broken: { 'plugin.json': '{' },
        team: createContributingPlugin('acme.team', { roleTemplates: [createRole('clerk')] }),
      },
      { allowInstall: true },
    );
    await host.callTool('acme_greeter_greet', { name: 'Ada' });
    const page = await openPage(runningServer.consoleUrl, { colorScheme, viewport: { width, height: 800 } });
    const tabs = ['', '/settings', '/calls', '/logs'].map((tab) => `plugins/acme.greeter${tab}`);
    for (const path of ['plugins', ...tabs, 'tools', 'marketplace', 'models', 'roles', 'runs', 'panels', 'activity']) {
      await page.goto(`${runningServer.url}/#/${path}`);
      await page.expectText(/live ·(?![^]*Loading…)/);
      expect(await findAccessibilityViolations(page), path).toEqual([]);
    }
  },
);

it('renders a page at a time of 1,000 plugins, and finds any of them by keyboard', async () => {
  const { runningServer } = await createServerFixture(
    Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`p${n}`, createDataPlugin(`acme.p${n}`)])),
  );
  const page = await openPage(runningServer.consoleUrl);
  await page.expectText('950 left');
  await page.keyboard.press('Tab');
  await page.keyboard.type('acme.p999');
  await expect.poll(() => page.locator('.item').count()).toBe(1);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.expectText(/Id\s+acme\.p999/);
});
