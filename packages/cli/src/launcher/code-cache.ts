import { accessSync, constants, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { compileEagerly, readCodeCache, writeCodeCache } from '@dev3d/utils/code-cache';

/** V8 compares only a source's length with its cache. The hash in each chunk's name keeps the two consistent. */
const getCacheFile = (chunk: string): string => `${chunk}.${process.version}-${process.arch}.cache`;

const readWrappedSource = (chunk: string): string =>
  `(function(exports,require,module,__filename,__dirname){${readFileSync(chunk, 'utf8')}\n})`;

/** Compiles `chunk` and writes its code cache. Throws where the directory is read-only. */
export function cacheChunk(chunk: string): Script {
  accessSync(dirname(chunk), constants.W_OK);
  const script = compileEagerly(readWrappedSource(chunk), chunk);
  writeCodeCache(getCacheFile(chunk), script.createCachedData());
  return script;
}

/** Compiles `chunk`. The cache only saves time: V8 ignores an incompatible one, and a read-only install has none. */
export function loadScript(chunk: string): Script {
  try {
    const cachedData = readCodeCache(getCacheFile(chunk));
    return cachedData ? new Script(readWrappedSource(chunk), { filename: chunk, cachedData }) : cacheChunk(chunk);
  } catch {
    return new Script(readWrappedSource(chunk), { filename: chunk });
  }
}
