import { buildEntry, type Build } from '@dev3d/bundle/internal';
import type { PluginReport } from '@dev3d/validator';

/** Compiles a plugin's entry, inside its format's adapter where it has one. */
export async function buildPlugin({ directory, isSingleFile, manifest }: PluginReport, outDir: string): Promise<Build> {
  const options = { directory, entry: manifest?.entry ?? '', isSingleFile, outDir };
  const adapter = manifest?.foreign?.adapter;
  if (!adapter) return buildEntry(options);
  const { ADAPTER_SOURCES } = await import('./adapter-sources.js');
  return buildEntry({ ...options, adapter: { source: ADAPTER_SOURCES[adapter.name], modules: adapter.modules } });
}
