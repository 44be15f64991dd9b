import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { build, transform } from 'esbuild';
import { embedPlugin } from '../../../scripts/build/embed.js';
import { cacheChunk } from '../src/launcher/code-cache.js';
import type { CommandListing } from '../src/main.js';
import { listCommandNames } from './command-names.js';
import { createPrivateCopyPlugin } from './private-copy-plugin.js';
import { omitZodLocalesPlugin } from './zod-locales-plugin.js';

const TARGET = 'node26.15';

function generateMainModule(): string {
  const loaders = listCommandNames('.').map((name) => `'${name}': () => import('./commands/${name}.js')`);
  return `import { listCommands, main } from './main.js';
    const loaders = { ${loaders.join(', ')} };
    export const list = () => listCommands(loaders);
    export const start = (listing) => void main(loaders, listing);`;
}

/** esbuild splits only ES modules, while CommonJS starts sooner and can use V8's code cache. */
async function convertToCommonJs(chunk: string): Promise<string> {
  const { code } = await transform(chunk, {
    format: 'cjs',
    target: TARGET,
    minify: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__filename' },
  });
  return code;
}

/**
 * Bundles the commands into `dist/chunks`, split so that each loads only the code that it imports. Returns the name
 * of the entry chunk, and the command listing to pass to it.
 */
export async function buildChunks(): Promise<{ mainChunk: string; commands: CommandListing }> {
  const { outputFiles } = await build({
    stdin: { contents: generateMainModule(), resolveDir: 'src' },
    // Bundling the other packages from source lets a chunk contain only part of a package.
    tsconfig: '../../tsconfig.json',
    external: ['esbuild'],
    plugins: [embedPlugin, omitZodLocalesPlugin, createPrivateCopyPlugin(/^zod\/mini$/)],
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: TARGET,
    outdir: 'dist/chunks',
    outExtension: { '.js': '.cjs' },
    entryNames: 'main-[hash]',
    write: false,
  });
  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist/chunks', { recursive: true });
  for (const { path, text } of outputFiles) {
    writeFileSync(path, await convertToCommonJs(text));
    cacheChunk(path);
  }
  const main = outputFiles.map(({ path }) => path).find((path) => basename(path).startsWith('main-')) as string;
  const { list } = createRequire(main)(main) as { list: () => Promise<CommandListing> };
  return { mainChunk: basename(main), commands: await list() };
}
