import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { recordBundledInputs, writeNotices } from './notices.js';

export const EMBED_SUFFIX = /\?embed$/;

/**
 * For each default import, esbuild's `__toESM` defines a getter for every export. With `node:fs` in nine files, that and
 * the garbage collection it causes add 6 ms to a plugin's start.
 */
function simplifyBuiltinImports(script: string): string {
  return script.replace(/__toESM\((require\("node:[\w/]+"\)),1\)/g, '({__proto__:$1,default:$1})');
}

/**
 * Code that runs in another process or thread is embedded as a string (`import source from './main.ts?embed'`), so
 * the packages need no sibling files and still work after an application has bundled them. A web page is embedded the
 * same way, with its scripts and styles.
 */
export async function buildEmbeddedModule(entry: string): Promise<string> {
  const file = entry.replace(EMBED_SUFFIX, '');
  if (file.endsWith('.html')) {
    const { buildSite } = await import('./embed-site.js');
    return `export default ${JSON.stringify(await buildSite(file))};`;
  }
  const { outputFiles, metafile } = await build({
    entryPoints: [file],
    tsconfig: resolve(import.meta.dirname, '../../tsconfig.json'),
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node26.15',
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'eof',
    write: false,
    metafile: true,
  });
  recordBundledInputs(metafile);
  return `export default ${JSON.stringify(simplifyBuiltinImports(outputFiles[0]?.text ?? ''))};`;
}

/** For a package's build: resolves `?embed`, and lists the licences of all that is embedded or bundled. */
export const embedPlugin: Plugin = {
  name: 'embed',
  setup(bundler) {
    bundler.onResolve({ filter: EMBED_SUFFIX }, async ({ path, resolveDir, kind }) => ({
      ...(await bundler.resolve(path.replace(EMBED_SUFFIX, ''), { resolveDir, kind })),
      suffix: '?embed',
    }));
    bundler.onLoad({ filter: /./ }, async ({ path, suffix }) =>
      suffix === '?embed' ? { contents: await buildEmbeddedModule(path) } : undefined,
    );

    bundler.initialOptions.metafile = true;
    bundler.onEnd(({ metafile }) => {
      if (metafile) recordBundledInputs(metafile);
    });
    // Only when the process ends has every run of esbuild finished, and `dist` been emptied for the last time.
    process.off('beforeExit', writeNotices).once('beforeExit', writeNotices);
  },
};
