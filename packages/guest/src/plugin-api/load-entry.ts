import { createRequire } from 'node:module';
import type { PluginModule } from '@dev3d/core';
import type { Activation } from '../protocol/messages.js';
import { isRecord } from '@dev3d/utils/type-guards';
import { enablePackageResolution } from './package-resolution.js';

/** `entryFile` is set if the plugin has packages that Node loads. */
type LoadableScript = (() => Promise<Record<string, unknown>>) & { entryFile?: string };

/** Evaluates the compiled entry module, bypassing the module cache, and checks that it exports `activate`. */
export async function loadEntry({ file, manifest }: Activation): Promise<PluginModule> {
  const require = createRequire(file);
  const load = require(file) as LoadableScript;
  if (load.entryFile !== undefined) enablePackageResolution(file, load.entryFile);
  // Left in the cache, the code would outlive an inline plugin.
  Reflect.deleteProperty(require.cache, file);
  const exported = await load();
  if (typeof exported.activate === 'function') return exported as unknown as PluginModule;
  const hasDefaultExport =
    typeof exported.default === 'function' || (isRecord(exported.default) && 'activate' in exported.default);
  throw new Error(
    `entry module "${manifest.entry ?? ''}" does not export activate(). ${hasDefaultExport ? 'It has a default export; use a named one' : 'Add'}: export function activate(api) {}`,
  );
}
