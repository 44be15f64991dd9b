import { rm } from 'node:fs';
import { join } from 'node:path';
import { HOST_VERSION } from '@dev3d/core/internal';
import { readJsonCache, writeJsonCache } from '@dev3d/utils/json-cache';
import { computeDigest } from '@dev3d/utils/file-names';
import type { CompiledValidator } from '@dev3d/guest/protocol/messages';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { createQueues } from '@dev3d/utils/queues';
import { ajvWorker, compileSchema } from './compile-schema.js';

const runExclusive = createQueues();

const getCacheFile = (schema: string, cacheDir: string): string =>
  join(cacheDir, 'validators', `${computeDigest(HOST_VERSION + schema)}.json`);

/** Removes the validators that a plugin no longer uses. One that another plugin shares is only compiled again. */
export function evictValidators(before: Registration[], after: Registration[], cacheDir: string): void {
  const listSchemas = (registrations: Registration[]): string[] =>
    registrations.flatMap((registration) =>
      registration.kind === 'tool'
        ? [registration.parameters, registration.outputSchema ?? []].flat().map((schema) => JSON.stringify(schema))
        : [],
    );
  const schemasInUse = new Set(listSchemas(after));
  for (const schema of listSchemas(before))
    if (!schemasInUse.has(schema)) rm(getCacheFile(schema, cacheDir), () => undefined);
}

/** Starts the thread while a new plugin is built and started, so that its schemas do not wait for it. */
export function warmUpCompiler(): void {
  if (!ajvWorker.isRunning) void runExclusive('compile', () => compileSchema('{"type":"object"}'));
}

/** Returns the argument validator for a schema's JSON text. Each is compiled once and stored in the cache directory. */
export async function getValidator(schema: string, cacheDir: string): Promise<CompiledValidator> {
  const file = getCacheFile(schema, cacheDir);
  const readCachedValidator = (): CompiledValidator | undefined => readJsonCache(file) as CompiledValidator | undefined;
  return (
    readCachedValidator() ??
    runExclusive('compile', async () => {
      const cachedValidator = readCachedValidator();
      const validator = cachedValidator ?? (await compileSchema(schema));
      // A validator that cannot be stored is only compiled again.
      if (!cachedValidator && 'code' in validator) await writeJsonCache(file, validator).catch(() => undefined);
      return validator;
    })
  );
}
