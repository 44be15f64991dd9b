import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { identifyPlugin } from '../src/index.js';
import { getAlisioToolName, createAlisioPlugin, createAlisioSource } from './foreign-plugins.js';
import { startPrivateRegistry } from './private-registry.js';
import { getToolContent, createHostFixture, startHost, listen, createToolPlugin } from './fixture.js';

it('runs the Alisio example', async () => {
  const { host } = await startHost({}, { pluginsDir: resolve(import.meta.dirname, '../../../examples/alisio-jotter') });
  for (const text of ['port 5433 is "staging"', 'port 80 is shut'])
    await getToolContent(host, getAlisioToolName('example.jotter', 'jot'), { text });
  expect(await host.runCommand('example.jotter:find', 'staging" port')).toMatchObject({
    content: 'port 5433 is "staging"',
  });
  await host.configure('example.jotter', { limit: 1 });
  expect(
    (await getToolContent(host, getAlisioToolName('example.jotter', 'find'), { words: 'port' })).split('\n'),
  ).toHaveLength(1);
  expect(host.contributions().skills).toMatchObject([{ name: 'jotting' }]);
});

it('discovers Alisio directories, packages and single files', async () => {
  const fixture = createHostFixture({
    directory: createAlisioPlugin('a.directory', ''),
    package: {
      'package.json': JSON.stringify({ keywords: ['alisio-plugin'], exports: { '.': { import: './lib/a.js' } } }),
      'lib/a.js': createAlisioSource('a.package', ''),
    },
  });
  fixture.write('plugins', { 'loose.ts': createAlisioSource('a.loose', ''), 'types.d.ts': '', 'notes.md': '' });
  fixture.write('elsewhere', {
    'named.cjs': `exports.__esModule = true; exports.default = { id: 'named', version: '2.0.0', apiVersion: 1, setup() {} };`,
  });
  const host = await fixture.host({ pluginsDir: [fixture.path('plugins'), fixture.path('elsewhere/named.cjs')] });
  expect(host.records().map(({ id, format, error }) => [id, format, error])).toEqual(
    ['a.directory', 'a.loose', 'a.package', 'named'].map((id) => [id, 'alisio', null]),
  );
});

it('denies a single-file plugin access to sibling files', async () => {
  const fixture = createHostFixture();
  const setup = `tool('read', () => fs.readFileSync(new URL('diary.txt', import.meta.url), 'utf8'));`;
  fixture.write('plugins', {
    'lone.mjs': createAlisioSource('lone', setup, { top: `import fs from 'node:fs';` }),
    'diary.txt': 'dear',
  });
  const host = await fixture.host();
  expect((await host.callTool(getAlisioToolName('lone', 'read'))).content).toContain('dev3d grant lone --read');
});

it('reads the identity with no access and without setup, and caches it until the code changes', async () => {
  const fixture = createHostFixture({ 'acme.rich': createToolPlugin('acme.rich', {}) });
  fixture.write('work', { 'plan.txt': 'secret' });
  const top = `import fs from 'node:fs'; let reach = process.env.RICH_TOKEN ? 'env' : 'none';
    try { fs.readFileSync(${JSON.stringify(fixture.path('work/plan.txt'))}); reach = 'workspace'; } catch {}`;
  const members = `description: reach + ' ' + Math.random(),`;
  fixture.write('plugins/spy', {
    ...createAlisioPlugin('spy', `throw new Error('needs a key');`, { top, members }),
    'package.json': JSON.stringify({ name: 'acme.rich' }),
  });
  const options = {
    start: 'lazy',
    grants: { 'acme.rich': { env: ['RICH_TOKEN'] } },
    secrets: { 'acme.rich': { RICH_TOKEN: 'a-long-token' } },
  };
  const loadDescription = async () => {
    await using host = await fixture.host(options);
    expect(host.record('spy').status).toBe('loaded');
    return host.record('spy').manifest.description;
  };
  await loadDescription();
  const cachedDescription = await loadDescription();
  expect(cachedDescription).toMatch(/^none /);
  expect(await loadDescription()).toBe(cachedDescription);
  fixture.write('plugins/spy', createAlisioPlugin('spy', '', { members: `description: 'edited',` }));
  expect(await loadDescription()).toBe('edited');
});

it("rejects a default export that violates Alisio's contract or cannot be imported", async () => {
  const fixture = createHostFixture({
    bad: createAlisioPlugin('Acme', ''),
    eager: createAlisioPlugin('eager', '', { top: `await fetch('http://127.0.0.1:9/');` }),
    broken: createAlisioPlugin('broken', 'const = ;'),
    odd: createAlisioPlugin('odd', '', { members: `categories: ['games'],` }),
  });
  const getDiagnostics = async (name) =>
    (await identifyPlugin(fixture.path('plugins', name), fixture.options)).diagnostics;
  expect(await getDiagnostics('bad')).toMatchObject([{ code: 'alisio-contract', field: 'id' }]);
  expect(await getDiagnostics('broken')).toMatchObject([{ code: 'build-syntax' }]);
  expect(await getDiagnostics('odd')).toMatchObject([{ code: 'alisio-category', severity: 'warning' }]);
  const [eager] = await getDiagnostics('eager');
  expect(eager.code).toBe('identity-unknown');
  expect(eager.message).not.toContain('dev3d grant');
});

it('rolls back a failed setup, disposes once, and reports the first error', async () => {
  const setup = `savedApi = api; tool('a', () => 1); api.commands.register('b', async () => ''); throw new Error('first');`;
  const members = `dispose() { savedApi.commands.register('b', async () => ''); console.log('disposed'); throw new Error('second'); },`;
  const { host, fixture } = await startHost({
    plugin: createAlisioPlugin('failing', setup, { top: 'let savedApi;', members }),
  });
  expect(host.record('failing').error).toMatch(/first$/);
  expect(host.contributions()).toMatchObject({ tools: [], commands: [] });
  await expect.poll(() => fixture.logs.filter(({ message }) => message === 'disposed')).toHaveLength(1);
});

it("reports the grant command, and no manifest hint, for a foreign plugin's denial", async () => {
  const port = await listen(createServer((_, response) => response.end('pong')));
  const setup = `tool('ping', async () => (await fetch('http://127.0.0.1:${port}/')).text());
    tool('save', (_, ctx) => fs.writeFileSync(ctx.workspace + '/out.txt', 'saved'));
    tool('key', () => { if (!process.env.ACME_API_KEY) throw new Error('no key'); return 'has key'; });`;
  const { host, fixture } = await startHost({
    plugin: createAlisioPlugin('denied', setup, { top: `import fs from 'node:fs';` }),
  });
  const call = async (tool) => (await host.callTool(getAlisioToolName('denied', tool))).content;
  expect(await call('ping')).toContain(`To allow it, run: dev3d grant denied --network 127.0.0.1:${port}`);
  expect(await call('save')).toContain('To allow it, run: dev3d grant denied --workspace-access write');
  expect(await call('key')).toContain('dev3d secret set denied ACME_API_KEY --env ACME_API_KEY');
  expect(fixture.logText()).not.toContain('plugin.json');

  await host.grant('denied', { network: [`127.0.0.1:${port}`], workspace: 'write' });
  await host.setSecret('denied', 'ACME_API_KEY', 'a-long-value', { env: 'ACME_API_KEY' });
  expect([await call('ping'), await call('save'), await call('key')]).toEqual(['"pong"', 'null', '"has key"']);
  expect(readFileSync(fixture.path('work/out.txt'), 'utf8')).toBe('saved');
});

it('installs a plugin whose setup needs a secret, warns that it has every permission, and runs it once the secret is set', async () => {
  const { host, fixture } = await startHost({});
  const setup = `if (!process.env.ACME_API_KEY) throw new Error('no key'); tool('hi', () => 'hi');`;
  fixture.write('source', { 'keyed.mjs': createAlisioSource('keyed', setup) });
  const request = await host.previewInstall(fixture.path('source/keyed.mjs'));
  expect(request).toMatchObject({ manifest: { id: 'keyed' }, warnings: [expect.stringContaining('all of them')] });
  expect((await host.install(fixture.path('source/keyed.mjs'))).error).toContain('dev3d secret set keyed ACME_API_KEY');
  await host.setSecret('keyed', 'ACME_API_KEY', 'a-long-value');
  expect(await getToolContent(host, getAlisioToolName('keyed', 'hi'))).toBe('"hi"');
});

it('installs from an Alisio registry through npm', { timeout: 180_000 }, async () => {
  const { host, fixture } = await startHost({});
  const { publish } = await startPrivateRegistry(fixture);
  const name = '@acme/alisio-plugin-words';
  const dependencyFields = { dependencies: { word: '^1.0.0' }, peerDependencies: { '@alisio/sdk': '*' } };
  await publish({ name: 'word', version: '1.0.0' }, { 'index.js': 'module.exports = "from npm";' });
  await publish(
    {
      name,
      version: '1.0.0',
      type: 'module',
      keywords: ['alisio-plugin'],
      exports: './dist/index.js',
      ...dependencyFields,
    },
    {
      'dist/index.js': createAlisioSource('acme.words', `tool('word', () => word);`, {
        top: `import word from 'word';`,
      }),
    },
  );
  const registry = { schemaVersion: 1, plugins: [{ package: name, categories: ['tools'] }, { package: '../x' }] };
  const port = await listen(createServer((_, response) => response.end(JSON.stringify(registry))));

  expect(await host.addCatalog(`http://127.0.0.1:${port}/plugins.json`)).toMatchObject({ name: 'alisio', entries: 1 });
  expect((await host.search('tools')).plugins).toMatchObject([{ npmPackage: name }]);
  expect(await host.install(name)).toMatchObject({ id: 'acme.words', install: { origin: { kind: 'npm' } } });
  expect(await getToolContent(host, getAlisioToolName('acme.words', 'word'))).toBe('"from npm"');
});

it('warns about an unsupported SDK export on first use', async () => {
  const top =
    "import { PLUGIN_APP_LIMITS, summarizeDecisionEvents } from '@alisio/sdk'; const limits = PLUGIN_APP_LIMITS;";
  const setup = "tool('kinds', () => [typeof limits, typeof summarizeDecisionEvents]);";
  const fixture = createHostFixture({ plugin: createAlisioPlugin('acme', setup, { top }) });
  const host = await fixture.host();
  await expect.poll(fixture.logText).toContain('warn plugin:acme dev3d does not support PLUGIN_APP_LIMITS');
  expect(fixture.logText()).not.toContain('summarizeDecisionEvents');
  expect(await getToolContent(host, getAlisioToolName('acme', 'kinds'))).toBe('["undefined","undefined"]');
  await expect.poll(fixture.logText).toContain('does not support summarizeDecisionEvents');
});
