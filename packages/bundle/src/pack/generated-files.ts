import type { PluginReport } from '@dev3d/validator';
import type { BundleFile } from '../archive/listing.js';

/** Returns the files that a bundle needs in addition to those of the plugin's directory. */
export function listGeneratedFiles({ generatedFiles = {} }: PluginReport): BundleFile[] {
  return Object.entries(generatedFiles).map(([path, text]) => ({ path, data: Buffer.from(text), executable: false }));
}
