#!/usr/bin/env node
import { join } from 'node:path';
import type { CommandListing } from '../main.js';
import { loadScript } from './code-cache.js';

/** Set by the build. */
declare const MAIN_CHUNK: string;
declare const COMMANDS: CommandListing;

const chunksDirectory = join(__dirname, 'chunks');
const modules = new Map<string, { exports: unknown }>();

/** The `require` of the chunks. Node's own, with `module.enableCompileCache`, starts a command more slowly. */
function requireChunk(specifier: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  if (!specifier.startsWith('./')) return require(specifier);
  const chunk = join(chunksDirectory, specifier);
  let module = modules.get(chunk);
  if (!module) {
    module = { exports: {} };
    modules.set(chunk, module);
    const run = loadScript(chunk).runInThisContext() as (...scope: unknown[]) => void;
    run(module.exports, requireChunk, module, chunk, chunksDirectory);
  }
  return module.exports;
}

(requireChunk(`./${MAIN_CHUNK}`) as { start: (listing: CommandListing) => void }).start(COMMANDS);
