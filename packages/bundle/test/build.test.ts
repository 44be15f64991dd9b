import { execFileSync } from 'node:child_process';
import { readFileSync, truncateSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { buildEntry, BuildError, mapStack } from '../src/internal/index.js';
import { createTempDirectory, createSymlinkEntry, writeFiles } from './temp-directories.js';

const require = createRequire(import.meta.url);
const build = (directory, entry = 'index.js', options = {}) =>
  buildEntry({ directory, entry, outDir: createTempDirectory(), ...options });
const buildAndLoad = async (...args) => require((await build(...args)).file)();
const getBuildError = (...args) =>
  build(...args).then(
    () => expect.unreachable('The build passed.'),
    (error) => error,
  );

describe('a built plugin', () => {
  it('re-evaluates its modules at each load, with top-level await', async () => {
    const directory = createTempDirectory({
      'index.js': `import count from './count.cjs'; await null; export const seen = ++count.n; export default 'd';`,
      'count.cjs': 'exports.n = 0;',
    });
    const loadAgain = require((await build(directory)).file);
    expect({ ...(await loadAgain()) }).toEqual({ seen: 1, default: 'd' });
    expect((await loadAgain()).seen).toBe(1);
  });

  it('exposes the exports of a CommonJS entry', async () => {
    const directory = createTempDirectory({
      'index.js': '#!/usr/bin/env node\nmodule.exports = { activate: () => 7 };',
    });
    expect((await buildAndLoad(directory)).activate()).toBe(7);
  });

  it('compiles TypeScript and ignores configuration in parent directories', async () => {
    const root = createTempDirectory({
      'tsconfig.json': '{ broken',
      'package.json': '{ broken',
      'p/tsconfig.json':
        '\uFEFF{ "extends": "../tsconfig.json", // why\n "compilerOptions": { "paths": { "~/*": ["./lib/*"] }, } }',
      'p/index.ts': `import type { A } from './gone.js'; import { B } from './gone-too.js';
        import { a } from './a.js'; import { m } from './m.mjs'; import c from './c.cjs'; import { l } from '~/l';
        import data from './data.json' with { type: 'json' };
        enum E { X = 5 } export const all: A & B = [a, m, c, l, data.d, E.X];`,
      'p/a.ts': 'export const a: number = 1;',
      'p/a.js': 'export const a = "stale";',
      'p/m.mts': 'export const m = 2;',
      'p/c.cts': 'export = 3;',
      'p/lib/l/index.ts': 'export const l = 4;',
      'p/data.json': '\uFEFF{"d":true}',
    });
    expect((await buildAndLoad(join(root, 'p'), 'index.ts')).all).toEqual([1, 2, 3, 4, true, 5]);
  });

  it.each(['plain', 'a b#c%20d%é日本', ...(process.platform === 'win32' ? [] : ['what?'])])(
    'gives each file its own import.meta and require, in a directory named %s',
    async (name) => {
      const root = createTempDirectory();
      const directory = join(root, name);
      writeFiles(directory, {
        'package.json': { type: 'module' },
        'index.js': `export * from './${name}/esm.js'; export { default as cjs } from './sub/c.cjs';`,
        [`${name}/esm.js`]: `import { createRequire } from 'node:module';
          const { url, dirname, filename } = import.meta; const __dirname = 'mine';
          export const esm = [url, dirname, filename, import.meta.resolve('./x'), __dirname];
          const made = createRequire(import.meta.url); export const near = made('./near.json');
          export const text = "__require import(x) import.meta";`,
        [`${name}/near.json`]: '1',
        'sub/c.cjs': `const name = ['.', 'far.json'].join('/'); const o = { __require: 1, import(x) { return x; } };
          module.exports = [__dirname, __filename, require.resolve('./far.json'), require(name), o.__require, o.import(3)];`,
        'sub/far.json': '2',
      });
      const file = join(directory, name, 'esm.js');
      const sub = join(directory, 'sub');
      expect({ ...(await buildAndLoad(directory)) }).toEqual({
        esm: [pathToFileURL(file).href, join(file, '..'), file, pathToFileURL(join(file, '../x')).href, 'mine'],
        near: 1,
        text: '__require import(x) import.meta',
        cjs: [sub, join(sub, 'c.cjs'), join(sub, 'far.json'), 2, 1, 3],
      });
    },
  );

  it('follows linked packages, their conditions and their optional modules', async () => {
    const store = 'node_modules/.pnpm';
    const root = createTempDirectory({
      'p/index.mjs': `import a from 'a'; import x from 'a/x/y'; export const all = [a.default, a.b, x, import.meta.resolve('a/x/y')];
        import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);
        export const same = require('a') === a;
        export let own; try { require('absent'); } catch (error) { own = error.code; }`,
      'p/node_modules/a': createSymlinkEntry(`../../${store}/a@1/node_modules/a`),
      [`${store}/a@1/node_modules/a/package.json`]: {
        name: 'a',
        imports: { '#b': 'b' },
        exports: { '.': { browser: './no.js', node: './a.js' }, './x/*': './lib/*.mjs' },
      },
      [`${store}/a@1/node_modules/a/a.js`]: `exports.__esModule = true; exports.default = 'a'; exports.b = require('#b');
        exports.lazy = () => require('a-native'); try { require('./fast.node'); } catch {}`,
      [`${store}/a@1/node_modules/a/fast.node`]: '',
      [`${store}/a@1/node_modules/a/lib/y.mjs`]: 'export default "y";',
      [`${store}/a@1/node_modules/b`]: createSymlinkEntry('../../b@1/node_modules/b'),
      [`${store}/b@1/node_modules/b/package.json`]: { name: 'b', main: 'lib', browser: '../../../../../secret.js' },
      [`${store}/b@1/node_modules/b/lib/index.js`]: 'module.exports = "b";',
    });
    const { file, packageDirs } = await build(join(root, 'p'), 'index.mjs');
    const [a, b] = ['a', 'b'].map((name) => join(root, store, `${name}@1/node_modules`, name));
    expect({ ...(await require(file)()) }).toEqual({
      all: ['a', 'b', 'y', pathToFileURL(join(a, 'lib/y.mjs')).href],
      same: true,
      own: 'MODULE_NOT_FOUND',
    });
    expect(packageDirs).toEqual([join(a, '..'), a, b]);
  });

  it('imports by a computed path', async () => {
    const directory = createTempDirectory({
      'index.js': `import * as en from './lang/en.mjs'; const pick = (name) => import(\`./lang/\${name}\`);
        export const all = [(await pick('en.mjs')).state === en.state, (await pick('en.mjs')).default, (await pick('de.cjs')).default];
        export const far = () => import(['.', 'far.mjs'].join('/'));`,
      'lang/en.mjs': 'export const state = {}; export default "hello";',
      'lang/de.cjs': 'module.exports = "hallo";',
      'lang/README.md': '# Languages',
      'far.mjs': 'export default "far";',
    });
    const { file } = await build(directory);
    const script = `require(process.argv[1])().then(async (m) => console.log(JSON.stringify([m.all, (await m.far()).default])))`;
    const output = execFileSync(process.execPath, ['-e', script, file], { encoding: 'utf8' });
    expect(JSON.parse(output)).toEqual([[true, 'hello', 'hallo'], 'far']);
  });

  it('gets our @dev3d/core and the modules that the host provides', async () => {
    const directory = createTempDirectory({
      'index.js': `export { API_VERSION } from '@dev3d/core'; export { sep } from 'other-sdk';`,
      'node_modules/@dev3d/core/package.json': {},
      'node_modules/@dev3d/core/index.js': 'exports.API_VERSION = "theirs";',
    });
    const modules = { 'other-sdk': 'exports.sep = require("node:path").posix.sep;' };
    expect({ ...(await buildAndLoad(directory, 'index.js', { modules })) }).toEqual({ API_VERSION: '1', sep: '/' });
  });

  it('keeps the names of classes that share one', async () => {
    const directory = createTempDirectory({
      'index.js': `import Other from './other.js'; class Duplicate {} export const names = [Duplicate.name, Other.name];`,
      'other.js': 'export default class Duplicate {}',
    });
    expect((await buildAndLoad(directory)).names).toEqual(['Duplicate', 'Duplicate']);
  });

  it('has stacks that map back to the source', async () => {
    const directory = createTempDirectory({
      'index.ts': `export { fail } from './a b%.js';`,
      'a b%.ts': `type T = 1;\r\n\r\nexport function fail(): T {\r\n  throw new Error(import.meta.url);\r\n}\n//# sourceMappingURL=other.map`,
      'other.map': { version: 3, sources: ['wrong.ts'], names: [], mappings: 'AAAA;AAAA;AAAA;AAAA' },
    });
    const { file } = await build(directory, 'index.ts');
    const script = 'require(process.argv[1])().then((m) => m.fail()).catch((error) => console.log(error.stack))';
    const stack = execFileSync(process.execPath, ['-e', script, file], { encoding: 'utf8' });
    expect(mapStack(stack, file)).toContain(`(${join(directory, 'a b%.ts')}:4:9)`);
    expect(mapStack(`at ${file}x:1:1`, `${file}x`)).toBe(`at ${file}x:1:1`);
    expect(readFileSync(file, 'utf8')).not.toContain('sourceMappingURL');
  });

  it('lists the inputs whose change requires a rebuild', async () => {
    const directory = createTempDirectory({ 'index.js': `import './a.cjs';`, 'a.cjs': '1', 'unused.js': '' });
    const outDir = createTempDirectory();
    const before = await build(directory, 'index.js', { outDir });
    expect(before.inputs).toEqual(
      ['a.cjs', 'index.js', 'package.json', 'tsconfig.json'].map((n) => join(directory, n)),
    );
    expect((await build(directory, 'index.js', { outDir })).file).toBe(before.file);
    writeFiles(directory, { 'a.cjs': 'console.log(2)' });
    expect((await build(directory, 'index.js', { outDir })).file).not.toBe(before.file);
  });
});

describe('a build fails', () => {
  it('at the location of a syntax error', async () => {
    const directory = createTempDirectory({ 'index.js': `import './a.js';`, 'a.js': `\nconst é = 'é' oops;` });
    const error = await getBuildError(directory);
    expect(error).toBeInstanceOf(BuildError);
    expect(error.diagnostics).toMatchObject([
      { code: 'build-syntax', file: join(directory, 'a.js'), line: 2, column: 15 },
    ]);
    expect(error.message).toContain('a.js:2:15: Expected ";"');
  });

  it.each([
    [`import './later.js';`, 'later.js'],
    [`require('./later.js');`, 'later.js'],
    [`import 'later';`, 'node_modules/later/package.json'],
  ])('on %s, and says what to watch', async (code, watched) => {
    const directory = createTempDirectory({ 'index.js': code });
    const error = await getBuildError(directory);
    expect(error.diagnostics).toMatchObject([{ code: 'build-missing', line: 1 }]);
    expect(error.inputs).toContain(join(directory, watched));
  });

  it('without its entry', async () => {
    expect((await getBuildError(createTempDirectory())).message).toContain('entry module "index.js" does not exist.');
  });

  it('on too much input', async () => {
    const directory = createTempDirectory({ 'index.js': `import './big.json';`, 'big.json': '' });
    truncateSync(join(directory, 'big.json'), 65 * 2 ** 20);
    expect((await getBuildError(directory)).diagnostics).toMatchObject([{ code: 'build-too-large' }]);
  });

  it('at its timeout, while concurrent builds finish', async () => {
    const slow = createTempDirectory({ 'index.js': 'console.log(1);\n'.repeat(500_000) });
    const quick = createTempDirectory({ 'index.js': 'export const ok = true;' });
    const [error, namespace] = await Promise.all([
      getBuildError(slow, 'index.js', { timeoutMs: 1 }),
      buildAndLoad(quick),
    ]);
    expect(error.diagnostics).toMatchObject([{ code: 'build-timeout' }]);
    expect(namespace.ok).toBe(true);
  });

  const createDependencyFiles = (fields, code = '') => ({
    'p/index.js': `import 'd';`,
    'p/node_modules/d/package.json': { name: 'd', ...fields },
    'p/node_modules/d/index.js': code,
  });
  it.each([
    ['a relative path', () => ({ 'p/index.js': `import '../private/x.json';` })],
    ['a guarded require', () => ({ 'p/index.js': `try { require('../private/x.json'); } catch {}` })],
    ['an escaped path', () => ({ 'p/index.js': `import './%2e%2e/private/x.json';` })],
    ['an absolute path', (root) => ({ 'p/index.js': `import ${JSON.stringify(join(root, 'private/x.json'))};` })],
    ['a file URL', (root) => ({ 'p/index.js': `import '${pathToFileURL(join(root, 'private/x.json'))}';` })],
    ['an import attribute', () => ({ 'p/index.js': `import x from '../private/x.json' with { type: 'text' }; x;` })],
    ['a computed path', () => ({ 'p/index.js': 'export default (n) => import(`../private/${n}.json`);' })],
    ['a subpath', () => ({ ...createDependencyFiles({}), 'p/index.js': `import 'd/../../../private/x.json';` })],
    ['main', () => createDependencyFiles({ main: '../../../private/x.json' })],
    ['exports', () => createDependencyFiles({ exports: './../../../private/x.json' })],
    ["a package's own import", () => createDependencyFiles({}, `require('../../../private/x.json');`)],
    ['imports', () => ({ 'p/index.js': `import '#x';`, 'p/package.json': { imports: { '#x': '../private/x.json' } } })],
    [
      'tsconfig paths',
      () => ({
        'p/index.js': `import 'x';`,
        'p/tsconfig.json': { compilerOptions: { paths: { x: ['../private/x.json'] } } },
      }),
    ],
    [
      'a linked file',
      () => ({ 'p/index.js': `import './x.json';`, 'p/x.json': createSymlinkEntry('../private/x.json') }),
    ],
    ['a linked entry', () => ({ 'p/index.js': createSymlinkEntry('../private/x.json') })],
    ['a linked package.json', () => ({ 'p/index.js': '', 'p/package.json': createSymlinkEntry('../private/x.json') })],
    [
      'a link posing as a package',
      () => ({ 'p/index.js': `import 'd/x.json';`, 'p/node_modules/d': createSymlinkEntry('../../private') }),
    ],
    [
      'a link to the application',
      () => ({
        'package.json': { name: 'app' },
        'p/index.js': `import 'app/private/x.json';`,
        'p/node_modules/app': createSymlinkEntry('../..'),
      }),
    ],
  ])('when it would leave the directory by %s', async (_, files) => {
    const root = createTempDirectory({
      'private/x.json': '"not for plugins"',
      'private/package.json': { name: 'private' },
    });
    writeFiles(root, files(root));
    const error = await getBuildError(join(root, 'p'));
    expect(error.diagnostics).toMatchObject([{ code: 'build-outside' }]);
    expect(error.message).not.toContain('not for plugins');
  });
});
