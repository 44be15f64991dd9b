import { createRequire, isBuiltin, registerHooks, syncBuiltinESMExports } from 'node:module';
import { pathToFileURL } from 'node:url';

/** The URL of each plugin's entry, by the URL of its compiled script. */
const entryUrls = new Map<string, string>();

/**
 * Prepares Node's loader for a plugin that has unbundled packages. A package such as pino resolves names from its
 * caller's file, which is the compiled script in the cache, so those are resolved from `entryFile` instead.
 */
export function enablePackageResolution(scriptFile: string, entryFile: string): void {
  const isRegistered = entryUrls.size > 0;
  entryUrls.set(pathToFileURL(scriptFile).href, pathToFileURL(entryFile).href);
  if (isRegistered) return;
  registerHooks({
    resolve(specifier, context, nextResolve) {
      if (isBuiltin(specifier) && context.conditions.includes('import')) {
        // An `import` bypasses the loader that applies a built-in module's guard, and binds the unguarded exports.
        process.getBuiltinModule(specifier);
        syncBuiltinESMExports();
      }
      const entryUrl = entryUrls.get(context.parentURL ?? '');
      if (entryUrl === undefined || isBuiltin(specifier) || specifier.startsWith('file:'))
        return nextResolve(specifier, context);
      return { url: pathToFileURL(createRequire(entryUrl).resolve(specifier)).href, shortCircuit: true };
    },
  });
}
