import { CHECKSUM_BYTES, compileEagerly, readCodeCache, writeCodeCache } from '@dev3d/utils/code-cache';
import { ensureScriptFile } from './script-file.js';

/** Code caches by source, shared by the hosts of this process. */
const codeCaches = new Map<string, Buffer>();

/** V8 rejects a cache from another version or other flags, so each combination has its own file. */
const ENGINE_ID = JSON.stringify([
  process.version,
  process.arch,
  process.execArgv.filter((flag) => flag.startsWith('--')),
]);

/**
 * Like `ensureScriptFile`, with a V8 code cache that saves a tenth of a plugin's start time. The host writes the
 * cache, because a plugin could otherwise inject code into another's process. The child must be able to read both files.
 */
export async function ensureCachedScript(
  cacheDir: string,
  source: string,
): Promise<{ script: string; cacheFile: string }> {
  const wrappedSource = `(function(require,__filename){${source}\n})`;
  const loader = `// ${ENGINE_ID}
const cachedData = require('node:fs').readFileSync(__filename.slice(0, -3) + 'cache').subarray(0, -${CHECKSUM_BYTES});
const source = ${JSON.stringify(wrappedSource)};
new (require('node:vm').Script)(source, { filename: __filename, cachedData }).runInThisContext()(require, __filename);`;
  const script = await ensureScriptFile(cacheDir, loader);
  // Node mishandles a granted path that is a prefix of another, so the extension is replaced.
  const cacheFile = `${script.slice(0, -3)}cache`;
  if (!readCodeCache(cacheFile)) {
    const code = codeCaches.getOrInsertComputed(source, () => compileEagerly(wrappedSource).createCachedData());
    writeCodeCache(cacheFile, code);
  }
  return { script, cacheFile };
}
