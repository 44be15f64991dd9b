import { HostError, type HostStore } from '@dev3d/host';

const DOCUMENT_VERSION = 1;

/** The maximum length of the id of a role, a run or a session. */
export const MAX_ID_BYTES = 64;

/** One of the agent's collections in the host's store. */
export interface DocumentCollection<Document> {
  ids: () => Promise<string[]>;
  get: (id: string) => Promise<Document | undefined>;
  /** Updates atomically. Returning undefined from `change` deletes the document. */
  update: (id: string, change: (current: Document | undefined) => Document | undefined) => Promise<void>;
}

export const addVersion = (document: object): object => ({ version: DOCUMENT_VERSION, ...document });

export function createCorruptDocumentError(location: string, cause?: unknown): HostError {
  return new HostError(
    'store-damaged',
    `${location} is corrupt, or from a newer dev3d. It was left unchanged: restore it, delete it, or upgrade dev3d.`,
    { cause },
  );
}

/** Removes the version from `stored`. Throws if the version is unknown or one of `requiredFields` is not an object. */
export function parseDocument<Document extends object>(
  stored: unknown,
  location: string,
  requiredFields: (keyof Document)[],
): Document {
  const { version, ...document } = Object(stored) as Record<PropertyKey, unknown>;
  if (version === DOCUMENT_VERSION && requiredFields.every((field) => document[field] instanceof Object))
    return document as Document;
  throw createCorruptDocumentError(location);
}

export async function readDocument<Document extends object>(
  store: HostStore,
  { collection, key }: { collection: string; key: string },
  requiredFields: (keyof Document)[],
): Promise<{ document: Document; revision: number } | undefined> {
  const entry = await store.getEntry(collection, key);
  if (!entry) return undefined;
  const document = parseDocument<Document>(entry.value, store.locate(collection, key), requiredFields);
  return { document, revision: entry.revision };
}

export function createDocumentCollection<Document extends object>(
  store: HostStore,
  collection: string,
  requiredFields: (keyof Document)[],
): DocumentCollection<Document> {
  const parse = (id: string, stored: unknown): Document | undefined =>
    stored === undefined ? undefined : parseDocument<Document>(stored, store.locate(collection, id), requiredFields);
  return {
    ids: () => store.keys(collection),
    get: async (id) => parse(id, await store.get(collection, id)),
    update: (id, change) =>
      store.update(collection, id, (stored) => {
        const document = change(parse(id, stored));
        return document && addVersion(document);
      }),
  };
}
