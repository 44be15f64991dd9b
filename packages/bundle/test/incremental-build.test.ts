import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { buildEntry, enableIncrementalBuilds, mapStack } from '../src/internal/index.js';
import { createTempDirectory, writeFiles } from './temp-directories.js';

vi.mock('node:fs', { spy: true });
enableIncrementalBuilds();
const require = createRequire(import.meta.url);
const IMPORTS = `import word, { fail } from 'esm'; import common from 'common';`;

/** Builds a plugin twice, after which its packages are cached. */
async function createWarmPlugin() {
  const directory = createTempDirectory({
    'node_modules/esm/package.json': { type: 'module' },
    'node_modules/esm/index.js': `export { default } from './word.js';\nexport function fail() {\n  throw new Error();\n}`,
    'node_modules/esm/word.js': `export default 'esm';`,
    'node_modules/common/package.json': {},
    'node_modules/common/index.js': `module.exports = 'common';`,
  });
  const outDir = createTempDirectory();
  const rebuild = async (code, imports = IMPORTS) => {
    writeFiles(directory, { 'index.mjs': `${imports} export { fail }; export const all = [word, common, ${code}];` });
    return (await buildEntry({ directory, entry: 'index.mjs', outDir })).file;
  };
  await rebuild(1);
  await rebuild(2);
  return { directory, rebuild };
}

it("rebuilds the plugin's own code without compiling its packages again", async () => {
  const { directory, rebuild } = await createWarmPlugin();
  vi.mocked(readFileSync).mockClear();
  const file = await rebuild(3);
  const readPaths = vi.mocked(readFileSync).mock.calls.map(([path]) => path);
  expect(readPaths).toContain(join(directory, 'index.mjs'));
  expect(readPaths).not.toContain(join(directory, 'node_modules/esm/word.js'));
  expect((await require(file)()).all).toEqual(['esm', 'common', 3]);

  const script = 'require(process.argv[1])().then((m) => m.fail()).catch((error) => console.log(error.stack))';
  const stack = execFileSync(process.execPath, ['-e', script, file], { encoding: 'utf8' });
  expect(mapStack(stack, file)).toContain(`${join(directory, 'node_modules/esm/index.js')}:3:9`);
});

it('compiles a package again after it changes', async () => {
  const { directory, rebuild } = await createWarmPlugin();
  writeFiles(directory, { 'node_modules/esm/word.js': `export default 'changed';` });
  expect((await require(await rebuild(3))()).all).toEqual(['changed', 'common', 3]);
});

it('rejects a new import of a name that a package does not export', async () => {
  const { rebuild } = await createWarmPlugin();
  await expect(rebuild('absent', `${IMPORTS} import { absent } from 'esm';`)).rejects.toMatchObject({
    diagnostics: [{ code: 'build-syntax' }],
  });
});
