// Runs first in the process of an MCP server that is a Node script.
import { enableCompileCache, flushCompileCache, syncBuiltinESMExports } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import { applyGuards } from '../guards/apply.js';
import { readBootConfig } from './boot-config.js';

const COMPILE_CACHE_FLUSH_MS = 2_000;

// A forked process inherits the permission flags, but not `--require <this file>`: it has no channel to the host.
process.execArgv = process.execArgv.filter((flag, index, flags) => ![flag, flags[index + 1]].includes(__filename));

function applyBootConfig(): void {
  const { env, guards, workspaceRoot, denials } = readBootConfig();
  Object.assign(process.env, env);
  if (!guards) return;
  // The cache is in the server's own temporary directory, so it cannot affect another plugin.
  enableCompileCache();
  // Node also writes it at exit, which a killed server does not reach.
  setTimeout(flushCompileCache, COMPILE_CACHE_FLUSH_MS).unref();
  applyGuards(guards, workspaceRoot, denials);
  // These modules are patched when first loaded, and an ESM `import` would bypass the load hook.
  for (const builtin of ['child_process', 'worker_threads', 'dns', 'dgram', 'sqlite'])
    process.getBuiltinModule(`node:${builtin}`);
  syncBuiltinESMExports();
}

// Node runs this again in each thread, which only a trusted server can start.
if (isMainThread) applyBootConfig();
