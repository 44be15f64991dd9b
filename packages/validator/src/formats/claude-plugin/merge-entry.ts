import { manifestSchema } from './manifest.js';

type Fields = Record<string, unknown>;

const COMPONENT_FIELDS = ['skills', 'commands', 'agents', 'hooks', 'mcpServers', 'lspServers'];

/**
 * Returns the manifest of a plugin that is installed from a marketplace. The entry's `name` and `defaultEnabled` win,
 * its components are added, and its other fields are defaults.
 */
export function mergeMarketplaceEntry(
  manifest: Fields,
  entry: Fields,
): { merged: Fields } | { conflictingField: string } {
  const manifestKeys = Object.keys(manifestSchema().shape);
  const entryFields = Object.fromEntries(Object.entries(entry).filter(([key]) => manifestKeys.includes(key)));
  const conflictingField = COMPONENT_FIELDS.find((key) => entry.strict === false && key in manifest);
  if (conflictingField !== undefined) return { conflictingField };
  const merged: Fields = { ...entryFields, ...manifest, name: entry.name };
  if ('defaultEnabled' in entry) merged.defaultEnabled = entry.defaultEnabled;
  for (const key of COMPONENT_FIELDS)
    if (key in manifest && key in entry) merged[key] = [manifest[key], entry[key]].flat();
  return { merged };
}
