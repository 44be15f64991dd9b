import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { API_VERSION } from '@dev3d/core';
import { HOST_VERSION } from '@dev3d/core/internal';
import { build } from 'esbuild';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { findIncompatibilities } from '../release/compatibility.js';
import { findLeaks } from '../release/leaks.js';
import { listPublishedPackages } from '../release/packages.js';
import { readTarballFiles } from '../release/tarballs.js';
import { CHECKOUT, copySource, createExternalDirectory } from './test/outside.js';
import { startLoopbackRegistry } from './test/registry.js';

const INSTALL_TIMEOUT = 900_000;
vi.setConfig({ testTimeout: INSTALL_TIMEOUT });

const { path, run, write, commit, remove } = createExternalDirectory();
const packages = listPublishedPackages(CHECKOUT);
const readJson = (...parts) => JSON.parse(readFileSync(path(...parts), 'utf8'));

/** The first block of code in a language under a heading of docs/installing.md. */
function readCodeBlock(heading, language) {
  const section = readFileSync(join(CHECKOUT, 'docs/installing.md'), 'utf8').split(`## ${heading}\n`)[1];
  const code = section.split(`\`\`\`${language}\n`)[1].split('\n```')[0];
  return code.replaceAll('<repository>', pathToFileURL(path('repository')).href);
}
const runDocumentedCommands = (heading, directory) =>
  run(directory, readCodeBlock(heading, 'sh').replaceAll('\n', ' && '));
const getTarballPath = ({ name, version }) => path(`my-app/vendor/${name.slice(1).replace('/', '-')}-${version}.tgz`);
const runTsc = (directory, args) =>
  run(directory, `npx tsc --noEmit --strict --module nodenext --types node ${args}`, { reject: false });

const listDirectories = (directory) =>
  readdirSync(join(CHECKOUT, directory), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
const templates = listDirectories('packages/cli/templates').filter((name) => name !== 'shared');
const examples = listDirectories('examples').map((name) => {
  const file = join(CHECKOUT, 'examples', name, 'package.json');
  const { dependencies, devDependencies, scripts = {} } = existsSync(file) ? readJson(file) : {};
  const isApplication = dependencies?.['@dev3d/host'] !== undefined;
  return {
    name,
    directory: `my-app/examples/${name}`,
    requiredPackages: { ...dependencies, ...devDependencies },
    scripts,
    isApplication,
  };
});

/** What the project takes from the registry: a compiler, the packages' peers, and whatever the examples import. */
function listExternalDependencies() {
  const { '@typescript/native': typescript, '@types/node': nodeTypes } = readJson(
    CHECKOUT,
    'package.json',
  ).devDependencies;
  const lists = [
    ...packages.map(({ manifest }) => manifest.peerDependencies ?? {}),
    ...examples.map(({ requiredPackages }) => requiredPackages),
  ];
  const others = lists.flatMap(Object.entries).filter(([name]) => !name.startsWith('@dev3d/'));
  return { typescript, '@types/node': nodeTypes, ...Object.fromEntries(others) };
}

beforeAll(async () => {
  copySource(CHECKOUT, path('repository'));
  await commit('repository');
  write({ 'my-app/package.json': { name: 'my-app', type: 'module', devDependencies: listExternalDependencies() } });
  copySource(join(CHECKOUT, 'examples'), path('my-app/examples'));
  const { stdout } = await runDocumentedCommands('The libraries', '.');
  await run('my-app', stdout.split('\n').at(-1));
  // The host's optional peer, and the types that its declarations import.
  await run('my-app', 'npm install ai@7 @types/json-schema@7');
}, INSTALL_TIMEOUT);
afterAll(remove);

describe.each(packages)('the tarball of $manifest.name', ({ directory, manifest }) => {
  const files = () => readTarballFiles(readFileSync(getTarballPath(manifest)));

  it('passes publint', async () => {
    const tarball = new Uint8Array(readFileSync(getTarballPath(manifest))).buffer;
    const { messages } = await publint({ pack: { tarball }, level: 'warning' });
    expect(messages).toEqual([]);
  });

  it.runIf(manifest.exports)('has the right types for every importer of ES modules', async () => {
    const { types, problems } = await checkPackage(
      createPackageFromTarballData(readFileSync(getTarballPath(manifest))),
    );
    expect(types).toEqual({ kind: 'included' });
    expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual([]);
  });

  it('has its licence, and that of each package which its source imports and it does not depend on', () => {
    const sources = readdirSync(join(directory, 'src'), { recursive: true }).filter((file) =>
      /(?<!\.test)\.tsx?$/.test(file),
    );
    const code = sources.map((file) => readFileSync(join(directory, 'src', file), 'utf8')).join('\n');
    const bundled = Object.keys(manifest.devDependencies ?? {})
      .filter((name) => !name.startsWith('@dev3d/') && !manifest.peerDependencies?.[name])
      .filter((name) => new RegExp(`^import (?!type )[^;]* from '${name}['/]`, 'm').test(code))
      // The only code of this package is `export * from 'commander'`, so the bundle contains commander instead.
      .map((name) => (name === '@commander-js/extra-typings' ? 'commander' : name));
    const notices = String(files().get('dist/THIRD-PARTY-NOTICES.txt'));

    expect(String(files().get('LICENSE'))).toBe(readFileSync(join(CHECKOUT, 'LICENSE'), 'utf8'));
    expect(bundled.filter((name) => !notices.includes(`== ${name} `))).toEqual([]);
  });

  it('contains no credential and no local path', () => {
    expect(findLeaks(files(), path('dev3d'))).toEqual([]);
  });
});

describe('a project with the tarballs installed', () => {
  const entries = packages.flatMap(({ manifest: { name, exports = {} } }) =>
    Object.keys(exports).flatMap((subpath) => (subpath.endsWith('.json') ? [] : name + subpath.slice(1))),
  );

  it('has packages of one version that is compatible with the apiVersion', () => {
    const installed = packages.map(({ manifest }) => readJson('my-app/node_modules', manifest.name, 'package.json'));
    expect(findIncompatibilities(installed, API_VERSION)).toEqual([]);
  });

  it('imports every entry point, and its declarations compile', async () => {
    const program = entries.map((entry) => `console.log(Object.keys(await import('${entry}')).length > 0);`).join('\n');
    write({ 'my-app/entries.js': program });
    const { stdout } = await run('my-app', 'node entries.js');
    expect(stdout.split('\n')).toEqual(entries.map(() => 'true'));

    const checked = await runTsc('my-app', '--checkJs entries.js');
    expect(checked).toMatchObject({ stdout: '', exitCode: 0 });
  });

  it("runs the manual's program", async () => {
    write({ 'my-app/main.js': readCodeBlock('The libraries', 'js') });
    expect((await run('my-app', 'node main.js')).stdout).toBe('echo: installed');
  });

  it('gets only the packages that it names, with what they need', async () => {
    write({ 'small-app/package.json': {} });
    const tarballs = (args) => run('dev3d', `npx tsx scripts/release/write-tarballs.ts ${args}`, { reject: false });
    await run('small-app', (await tarballs('../small-app validator')).stdout.split('\n').at(-1));
    expect(readdirSync(path('small-app/node_modules/@dev3d'))).toEqual(['core', 'validator']);
    expect(await tarballs('../small-app hots')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(`no package "hots"`),
    });
  });
});

describe.each(examples)('the example $name, outside the checkout', ({ name, directory, scripts, isApplication }) => {
  const findFiles = (pattern) => readdirSync(path(directory), { recursive: true }).filter((file) => pattern.test(file));

  it('builds', async () => {
    const typeScriptFiles = findFiles(/\.[cm]?ts$/);
    if (typeScriptFiles.length > 0)
      expect(await runTsc(directory, typeScriptFiles.join(' '))).toMatchObject({ stdout: '', exitCode: 0 });
    if (isApplication) {
      const options = {
        bundle: true,
        platform: 'node',
        format: 'esm',
        external: ['esbuild'],
        outdir: 'out',
        write: false,
      };
      const built = await build({ ...options, absWorkingDir: path(directory), entryPoints: findFiles(/\.m?[jt]s$/) });
      expect(built.outputFiles).not.toEqual([]);
    } else {
      await run('my-app', `npx dev3d pack examples/${name} --out ${name}.tar.gz`);
      expect(JSON.parse((await run('my-app', `npx dev3d validate ${name}.tar.gz --json`)).stdout).ok).toBe(true);
    }
  });

  it('passes its tests', async () => {
    // An application is tried by the first command in its README that names no server. A service starts and exits.
    const startService = `env PORT=0 API_KEYS={} node -e "import('./service.mjs').then(() => process.exit())"`;
    const firstCommand = () =>
      /^node (?!.*:\/\/)[^#\n]+/m.exec(readFileSync(path(directory, 'README.md'), 'utf8'))?.[0] ?? startService;
    const result = await (isApplication
      ? run(directory, firstCommand())
      : run('my-app', `npx dev3d test examples/${name}`));
    expect(result.stdout).not.toBe('');
    if (scripts.test) await run(directory, 'npm test');
  });
});

it.each(templates)('makes a %s plugin with the installed dev3d, which installs, passes and packs', async (template) => {
  await run('my-app', `npx dev3d new ../${template} --template ${template}`);
  await run(template, 'npm install && npm test && npm run bundle');
  expect(readdirSync(path(template))).toContainEqual(expect.stringMatching(/\.tar\.gz$/));
});

describe('an install from the git URL', () => {
  const call = `call dev3d_office_echo_echo "{\\"text\\":\\"hello\\"}" --plugins "${path('repository/examples')}"`;

  it("has the command's dependencies", () => {
    const { dependencies } = readJson('my-app/node_modules/@dev3d/cli/package.json');
    expect(readJson(CHECKOUT, 'package.json').dependencies).toEqual(dependencies);
  });

  it.each([
    ['The command, in a project', 'npx dev3d'],
    ['The command, globally', 'dev3d'],
  ])('gives a dev3d that calls a tool and makes a plugin: %s', async (heading, dev3d) => {
    write({ [`${heading}/package.json`]: {} });
    expect((await runDocumentedCommands(heading, heading)).stdout.split('\n').at(-1)).toBe(HOST_VERSION);
    expect((await run(heading, `${dev3d} ${call}`, { env: { DEV3D_HOME: path(`${heading}.home`) } })).stdout).toBe(
      'echo: hello',
    );
    await run(heading, `${dev3d} new notes && ${dev3d} test notes`);
  });
});

// Last, since it changes the clone's versions.
it('releases the packages to a registry, from which they install by name', async () => {
  const registry = await startLoopbackRegistry(path('registry'));
  onTestFinished(registry.close);
  write({
    'dev3d/.npmrc': registry.npmrc,
    'dev3d/.changeset/released.md': "---\n'@dev3d/core': patch\n---\n\nA change.\n",
    'by-name/.npmrc': registry.npmrc,
    'by-name/package.json': { type: 'module' },
    'by-name/main.js': readCodeBlock('The libraries', 'js'),
  });
  await run('dev3d', 'npm run bump');
  await commit('dev3d');
  await run('dev3d', `npm run release -- --publish --registry ${registry.url}`);

  await run('by-name', 'npm install @dev3d/host @dev3d/cli');
  const { version } = readJson('dev3d/packages/core/package.json');
  expect(version).not.toBe(HOST_VERSION);
  expect((await run('by-name', 'npx dev3d --version')).stdout).toBe(version);
  expect((await run('by-name', 'node main.js')).stdout).toBe('echo: installed');
});
