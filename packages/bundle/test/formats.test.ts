import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { readPlugin } from '@dev3d/validator';
import { expect, it } from 'vitest';
import { pack, unpack, validateBundle } from '../src/index.js';
import { buildEntry } from '../src/internal/index.js';
import { createTempDirectory } from './temp-directories.js';

const octipus = {
  name: '../My Tally',
  version: '1',
  description: '',
  main: 'index.ts',
  apiVersion: '1.0.0',
  tools: [],
};
const adapter = {
  modules: ['@alisio/sdk'],
  source: `exports.modules = { '@alisio/sdk': { word: 'provided' } }; exports.adapt = (all) => ({ adapted: all.default });`,
};

async function buildAndLoad(path) {
  const { directory, manifest, isSingleFile } = readPlugin(path);
  const { file } = await buildEntry({
    directory,
    entry: manifest.entry,
    isSingleFile,
    adapter,
    outDir: createTempDirectory(),
  });
  return createRequire(file)(file)();
}

async function packAndUnpack(path) {
  const packed = await pack(path);
  const directory = createTempDirectory();
  const { files } = await unpack(packed.bytes, directory);
  return { ...packed, directory, names: files.sort() };
}

it('packs the sources of another format unchanged, with a sanitized file name', async () => {
  const code = `import { getAgentHooks } from '@/core/agent/hooks';\nexport default { hooks: getAgentHooks as unknown };`;
  const packed = await packAndUnpack(createTempDirectory({ 'plugin.json': octipus, 'index.ts': code }));
  expect(packed).toMatchObject({ fileName: 'My-Tally-1.tar.gz', names: ['index.ts', 'plugin.json'], warnings: [] });
  expect(readFileSync(join(packed.directory, 'index.ts'), 'utf8')).toBe(code);
  expect(await validateBundle(packed.bytes)).toMatchObject({ ok: true, format: 'octipus' });
});

it("inlines a package's dependencies and keeps the SDK external", async () => {
  const packed = await packAndUnpack(
    createTempDirectory({
      'package.json': { name: '@acme/hi', version: '2.0.0', keywords: ['alisio-plugin'], main: 'dist/index.js' },
      '.gitignore': 'dist\npackage.json',
      'words.txt': 'read',
      'dist/index.js': `import { word } from '@alisio/sdk'; import old from 'old'; import { readFileSync } from 'node:fs';
        export default [word, old, readFileSync(new URL('../words.txt', import.meta.url), 'utf8')];`,
      'node_modules/old/package.json': { name: 'old' },
      'node_modules/old/index.js': `module.exports = require('@alisio/sdk').word + ' again';`,
    }),
  );
  expect(packed.fileName).toBe('acme-hi-2.0.0.tar.gz');
  expect(readPlugin(packed.directory).manifest).toMatchObject({ version: '2.0.0', entry: 'dist/plugin.entry.mjs' });
  expect(await buildAndLoad(packed.directory)).toEqual({ adapted: ['provided', 'provided again', 'read'] });
});

it('packs a single-file plugin with its imports and no other sibling files', async () => {
  const directory = createTempDirectory({
    'hi.mjs': `export { default } from './word.mjs';`,
    'word.mjs': 'export default 1;',
    'unrelated.txt': '',
  });
  const packed = await packAndUnpack(join(directory, 'hi.mjs'));
  expect(packed.names).toEqual(['alisio-plugin.json', 'hi.mjs', 'word.mjs']);
  expect(await buildAndLoad(packed.directory)).toEqual({ adapted: 1 });
});

it.each([
  [`export { default } from './keys.json';`, 'is not its own'],
  [`export { Database } from 'bun:sqlite';`, '"bun:sqlite" needs Bun'],
  [`export { db } from '@/db/client';`, "another host's own code"],
])('fails to build %s', async (code, cause) => {
  await expect(buildAndLoad(join(createTempDirectory({ 'hi.mjs': code, 'keys.json': {} }), 'hi.mjs'))).rejects.toThrow(
    cause,
  );
});

it('builds code that imports Bun or a missing package conditionally', async () => {
  const code = `export default globalThis.Bun ? [await import('bun:sqlite'), await import('absent')] : 'node';`;
  expect(await buildAndLoad(join(createTempDirectory({ 'hi.mjs': code }), 'hi.mjs'))).toEqual({ adapted: 'node' });
});
