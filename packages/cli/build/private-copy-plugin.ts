import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { OnResolveArgs, OnResolveResult, Plugin } from 'esbuild';

const NAMESPACE = 'private-copy';
const RESOLVING = Symbol('resolving');

/**
 * Bundles a private copy of `imports` and their dependencies. A chunk contains every export of a module that any
 * command uses, so the validator would otherwise load all the parts of zod that the agent and MCP use.
 */
export function createPrivateCopyPlugin(imports: RegExp): Plugin {
  return {
    name: NAMESPACE,
    setup(build) {
      async function resolve({
        path,
        resolveDir,
        kind,
        pluginData,
      }: OnResolveArgs): Promise<OnResolveResult | undefined> {
        if (pluginData === RESOLVING) return undefined;
        const resolved = await build.resolve(path, { resolveDir, kind, pluginData: RESOLVING });
        return { errors: resolved.errors, path: resolved.path, sideEffects: false, namespace: NAMESPACE };
      }
      build.onResolve({ filter: imports, namespace: 'file' }, resolve);
      build.onResolve({ filter: /^/, namespace: NAMESPACE }, resolve);
      build.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => ({
        contents: readFileSync(path),
        resolveDir: dirname(path),
      }));
    },
  };
}
