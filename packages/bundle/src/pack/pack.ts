import type { PackOptions, PackedPlugin } from './pack-types.js';

/**
 * Validates a plugin's directory, or its one file, and makes a bundle of it that needs no install step. Nothing is written.
 *
 * @throws BundleError
 * @example
 * const { bytes, fileName } = await pack('plugins/notes');
 * await writeFile(fileName, bytes);
 */
export async function pack(directory: string, options: PackOptions = {}): Promise<PackedPlugin> {
  const { packDirectory } = await import('./pack-directory.js');
  return packDirectory(directory, options);
}
