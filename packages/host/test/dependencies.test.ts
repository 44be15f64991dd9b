import { rmSync } from 'node:fs';
import { pack, readBundle, writeArchive } from '@dev3d/bundle';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { packPlugin } from './bundles.js';
import { createHostFixture, createToolPlugin, getToolContent, startHost } from './fixture.js';
import { callBeforeAndAfterInstall, createPackage } from './package-plugins.js';
import { isLayerAvailable } from './sandbox-layers.js';

const createPlugin = (top, body, files = {}, manifest = {}) => ({
  ...createToolPlugin('acme.a', { run: body }, { top, ...manifest }),
  ...files,
});
const declareDependencies = (...names) => ({ dependencies: Object.fromEntries(names.map((name) => [name, '*'])) });
const READ_SIBLING = `require('fs').readFileSync(__dirname + '/data.txt', 'utf8')`;
const ESM_PACKAGE = { type: 'module', exports: { import: './index.js' } };

describe('a plugin returns the same result from its directory and once installed', () => {
  it.each([
    [
      'with a comment in a computed import',
      createPlugin(
        '',
        `const name = './b.mjs'.trim(); return (await import(/* webpackIgnore: true */ name)).default;`,
        {
          'b.mjs': `export default 'ok';`,
        },
      ),
    ],
    [
      'with a computed require of a missing directory in a try block',
      createPlugin(`import result from './b.cjs';`, 'return result;', {
        'b.cjs': 'try { require(`./build/${process.arch}.node`); } catch { module.exports = "ok"; }',
      }),
    ],
    [
      'with a computed import of a declared package that exports only an ES module',
      createPlugin('', `return (await import(['es', 'm'].join(''))).default;`, {
        'package.json': JSON.stringify(declareDependencies('esm')),
        ...createPackage('node_modules/esm', { 'index.js': `export default 'ok';` }, ESM_PACKAGE),
      }),
    ],
    [
      'with a package that reads declaration files',
      createPlugin(`import text from 'compiler';`, 'return text;', {
        ...createPackage('node_modules/compiler', {
          'index.js': `module.exports = require('fs').readFileSync(__dirname + '/lib.d.ts', 'utf8');`,
          'lib.d.ts': 'ok',
        }),
      }),
    ],
    [
      'with a package that selects an optional dependency by a computed name',
      createPlugin(`import text from 'selector';`, 'return text;', {
        ...createPackage(
          'node_modules/selector',
          { 'index.js': `module.exports = require('selector-' + process.release.name);` },
          { optionalDependencies: { 'selector-node': '*', 'selector-absent': '*' } },
        ),
        ...createPackage('node_modules/selector-node', { 'index.js': `module.exports = 'ok';` }),
      }),
    ],
    [
      'with an unbundled ES module that has top-level await and live bindings',
      createPlugin(`import update, { text } from 'esm';`, 'update(); return text;', {
        ...createPackage(
          'node_modules/esm',
          { 'index.js': `export let text = await import.meta.url; export default () => (text = 'ok');` },
          ESM_PACKAGE,
        ),
      }),
    ],
    [
      'with a package in sloppy mode',
      createPlugin(`import text from 'sloppy';`, 'return text;', {
        ...createPackage('node_modules/sloppy', { 'index.js': `with ({ text: 'ok' }) module.exports = text;` }),
      }),
    ],
    [
      'with one instance of a package that the plugin and an unbundled package share',
      createPlugin(`import reader from 'reader'; import shared from 'shared';`, `reader(); return shared.text;`, {
        ...createPackage('node_modules/reader', {
          'index.js': `module.exports = () => (require('shared').text = ${READ_SIBLING});`,
          'data.txt': 'ok',
        }),
        ...createPackage('node_modules/shared', { 'index.js': `module.exports = { text: 'unset' };` }),
      }),
    ],
    [
      'with two unbundled versions of a package',
      createPlugin(`import first from 'reader'; import second from 'outer';`, 'return first + second;', {
        ...createPackage('node_modules/reader', { 'index.js': `module.exports = ${READ_SIBLING};`, 'data.txt': 'o' }),
        ...createPackage('node_modules/outer', { 'index.js': `module.exports = require('reader');` }),
        ...createPackage('node_modules/outer/node_modules/reader', {
          'index.js': `module.exports = ${READ_SIBLING};`,
          'data.txt': 'k',
        }),
      }),
    ],
    [
      "with a package that resolves a name from its caller's file",
      createPlugin(`import load from 'logger';`, `return load('transport');`, {
        'package.json': JSON.stringify(declareDependencies('logger', 'transport')),
        ...createPackage('node_modules/logger', {
          'index.js': `module.exports = (name) => {
            const caller = require('util').getCallSites()[1].scriptName;
            return __filename && require(require('module').createRequire(caller).resolve(name));
          };`,
        }),
        ...createPackage('node_modules/transport', { 'index.js': `module.exports = 'ok';` }),
      }),
    ],
  ])('%s', async (_, files) => {
    const { results, warnings } = await callBeforeAndAfterInstall(createHostFixture({ a: files }));
    expect({ results, warnings }).toEqual({ results: ['ok', 'ok'], warnings: [] });
  });
});

it('names the grant when an unbundled ES module is denied a child process', async () => {
  const source = `import { execSync } from 'node:child_process'; export default () => execSync(import.meta.filename);`;
  const files = createPackage('node_modules/esm', { 'index.js': source }, ESM_PACKAGE);
  const { host } = await startHost({ a: createPlugin(`import start from 'esm';`, 'return start();', files) });
  expect(await host.callTool('acme_a_run', {})).toMatchObject({ problems: [{ details: { kind: 'spawn' } }] });
});

describe('access.native', () => {
  const hasBubblewrap = isLayerAvailable('bubblewrap');
  const createWorkerPlugin = (access) =>
    createPlugin(
      `import { once } from 'node:events'; import { Worker } from 'node:worker_threads';`,
      `return (await once(new Worker(new URL('./worker.mjs', import.meta.url), { workerData: args.path }), 'message'))[0];`,
      {
        'package.json': JSON.stringify(declareDependencies('word')),
        'worker.mjs': `import { existsSync } from 'node:fs'; import word from 'word';
          import { parentPort, workerData } from 'node:worker_threads';
          parentPort.postMessage(workerData ? String(existsSync(workerData)) : word);`,
        ...createPackage('node_modules/word', { 'index.js': `module.exports = 'ok';` }),
      },
      { access },
    );
  const getMissingAccess = async (host) => (await host.callTool('acme_a_run', {})).problems[0].remediation.access;

  it.runIf(hasBubblewrap)('allows a worker thread that imports a package', async () => {
    const fixture = createHostFixture({ a: createWorkerPlugin({ native: true }) });
    expect((await callBeforeAndAfterInstall(fixture, { sandboxLayer: 'bubblewrap' })).results).toEqual(['ok', 'ok']);
  });

  it.runIf(hasBubblewrap)('is granted and revoked, and hides ungranted files from a worker thread', async () => {
    const { host, fixture } = await startHost({ a: createWorkerPlugin({}) }, { sandboxLayer: 'bubblewrap' });
    fixture.write('private', { 'a.txt': '' });
    expect(await getMissingAccess(host)).toEqual({ native: true });
    await host.grant('acme.a', { native: true });
    expect(await getToolContent(host, 'acme_a_run', { path: fixture.path('private/a.txt') })).toBe('false');
    expect(host.records()[0].sandbox.layers).toEqual(['bubblewrap']);
    await host.revoke('acme.a', { native: true });
    expect(await getMissingAccess(host)).toEqual({ native: true });
  });

  it('needs full trust without bubblewrap, which the approval request states', async () => {
    const { host } = await startHost({}, { sandboxLayer: 'none' });
    const approve = vi.fn(() => true);
    await host.install(await packPlugin(createWorkerPlugin({ native: true })), { approve });
    expect(approve.mock.calls[0][0]).toMatchObject({
      capabilities: expect.arrayContaining([{ kind: 'native', value: '' }]),
      sandbox: { notes: expect.arrayContaining([expect.stringContaining('--trust')]) },
    });
    expect(await getMissingAccess(host)).toEqual({ trust: true });
    await host.grant('acme.a', { trust: true });
    expect(await getToolContent(host, 'acme_a_run')).toBe('ok');
  });

  it('is needed to load an addon, and pack warns if it is undeclared', async () => {
    const files = createPlugin('', `return require('./a.node');`, { 'a.node': 'napi_' });
    const { host, fixture } = await startHost({ a: files }, { sandboxLayer: 'none' });
    expect(await getMissingAccess(host)).toEqual({ trust: true });
    expect((await pack(fixture.path('plugins/a'))).warnings).toMatchObject([{ code: 'pack-native' }]);
  });
});

it.each([{ arch: 'other' }, { abi: '1' }])('rejects a bundle whose addon was packed for %o', async (difference) => {
  const { files } = await readBundle(await packPlugin(createPlugin('', `return '';`, { 'a.node': '' })));
  const recordFile = files.find(({ path }) => path === 'plugin.deps/packages.json');
  const { platform } = JSON.parse(recordFile.data);
  expect(platform).toMatchObject({ os: process.platform, arch: process.arch, abi: process.versions.modules });
  recordFile.data = Buffer.from(JSON.stringify({ version: 1, platform: { ...platform, ...difference } }));
  const { host } = await startHost({});
  await expect(host.install((await writeArchive(files)).bytes)).rejects.toMatchObject({
    code: 'invalid-bundle',
    message: expect.stringContaining(`but this machine is ${process.platform}-${process.arch}`),
  });
});

it('installs a bundle past the default limit only while it is raised, and restores it afterwards', async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const files = createPlugin('', `return 'ok';`, { 'large.bin': Buffer.alloc(33 * 2 ** 20) });
  const { host, fixture } = await startHost({});
  await expect(packPlugin(files)).rejects.toMatchObject({ diagnostics: [{ code: 'bundle-too-large' }] });
  vi.stubEnv('DEV3D_MAX_BUNDLE_MB', 'many');
  await expect(packPlugin(files)).rejects.toMatchObject({ diagnostics: [{ code: 'bundle-limit' }] });
  vi.stubEnv('DEV3D_MAX_BUNDLE_MB', '40');
  const bytes = await packPlugin(files);
  const { directory } = await host.install(bytes);
  await host.close();

  vi.unstubAllEnvs();
  rmSync(directory, { recursive: true });
  expect(await getToolContent(await fixture.host(), 'acme_a_run')).toBe('ok');
  await expect((await startHost({})).host.install(bytes)).rejects.toMatchObject({ code: 'invalid-bundle' });
});
