import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '@dev3d/utils/type-guards';

/** Those that a host changes one field at a time. */
const MERGED_COLLECTIONS = ['plugins', 'secrets', 'owners', 'host'];

function mergeValues(stored: unknown, written: unknown, field: string): unknown {
  if (Array.isArray(stored) && Array.isArray(written)) {
    const isNew = (item: unknown): boolean => !stored.some((storedItem) => isDeepStrictEqual(storedItem, item));
    return [...(stored as unknown[]), ...(written as unknown[]).filter(isNew)];
  }
  if (!isRecord(stored) || !isRecord(written)) return written;
  // The value of a setting is replaced as a whole, even if it is a list.
  if (field === 'settings') return { ...stored, ...written };
  const mergedFields = Object.entries(written).map(([name, value]) => [name, mergeValues(stored[name], value, name)]);
  return { ...stored, ...(Object.fromEntries(mergedFields) as object) };
}

/**
 * A host with the file store that writes a document after its file was migrated starts from an empty one. Its file
 * therefore contains only that change, which this applies to the stored value.
 */
export function mergeDocuments(collection: string, stored: unknown, written: unknown): unknown {
  return MERGED_COLLECTIONS.includes(collection) ? mergeValues(stored, written, '') : written;
}
