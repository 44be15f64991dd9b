import { randomBytes } from 'node:crypto';
import { HostError } from '../api/errors.js';
import type { AuditEntry, AuditPage, AuditQuery } from '../api/audit.js';
import { createCorruptStoreError, type HostStore, type StoreWrite } from '../api/store.js';
import { getUserPrefix } from './user-keys.js';

// An entry about a user is stored with that user's data, so that `deleteUser` deletes it. The indexes only refer to it.
const DOCUMENT_VERSION = 1;
const HOST_ENTRIES = 'audit/entries';
const INDEX_BY_TIME = 'audit/by-time';
const INDEX_BY_PLUGIN = 'audit/by-plugin';
const DEFAULT_PAGE_SIZE = 100;
const MAX_PAGE_SIZE = 1_000;
const TIME_DIGITS = 12;
const SEQUENCE_DIGITS = 6;

interface EntryReference {
  collection: string;
  id: string;
  pluginId: string | null;
}

let sequenceNumber = 0;

const toHex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');

/** The sequence number orders one process's entries within a millisecond. */
function createEntryId(at: number): string {
  sequenceNumber = (sequenceNumber + 1) % 16 ** SEQUENCE_DIGITS;
  return toHex(at, TIME_DIGITS) + toHex(sequenceNumber, SEQUENCE_DIGITS) + randomBytes(5).toString('hex');
}

const getEntryCollection = (userId: string | undefined): string =>
  userId === undefined ? HOST_ENTRIES : `${getUserPrefix(userId)}audit`;

const getPluginPrefix = (pluginId: string): string => `${JSON.stringify(pluginId)} `;

function toWrites(reference: EntryReference, entry: AuditEntry | undefined): StoreWrite[] {
  const { collection, id, pluginId } = reference;
  const value = entry && { version: DOCUMENT_VERSION, ...reference };
  return [
    { collection, key: id, value: entry && { version: DOCUMENT_VERSION, entry } },
    { collection: INDEX_BY_TIME, key: id, value },
    ...(pluginId === null ? [] : [{ collection: INDEX_BY_PLUGIN, key: getPluginPrefix(pluginId) + id, value }]),
  ];
}

/** Returns the writes that add an entry, for the commit of the change that it describes. */
export function createAuditWrites(fields: Omit<AuditEntry, 'id'>): StoreWrite[] {
  const entry: AuditEntry = { id: createEntryId(fields.at), ...fields };
  return toWrites({ collection: getEntryCollection(entry.userId), id: entry.id, pluginId: entry.pluginId }, entry);
}

function parseEntry(store: HostStore, collection: string, id: string, document: unknown): AuditEntry | undefined {
  if (document === undefined) return undefined;
  const { version, entry } = Object(document) as { version?: unknown; entry?: AuditEntry };
  if (version === DOCUMENT_VERSION && entry) return entry;
  throw createCorruptStoreError(store.locate(collection, id), `it needs "version": ${DOCUMENT_VERSION} and an "entry"`);
}

/** Reads the next `limit` ids. The entry of an id is undefined if its user was deleted. */
async function readCandidates(
  store: HostStore,
  { pluginId, userId, cursor }: AuditQuery,
  limit: number,
): Promise<{ id: string; entry: AuditEntry | undefined }[]> {
  if (userId !== undefined) {
    const collection = getEntryCollection(userId);
    const documents = await store.list(collection, { before: cursor, reverse: true, limit });
    return documents.map(({ key, value }) => ({ id: key, entry: parseEntry(store, collection, key, value) }));
  }
  const prefix = pluginId === undefined ? '' : getPluginPrefix(pluginId);
  const range = { prefix, before: cursor === undefined ? undefined : prefix + cursor, reverse: true, limit };
  const references = await store.list(pluginId === undefined ? INDEX_BY_TIME : INDEX_BY_PLUGIN, range);
  return Promise.all(
    references.map(async ({ value }) => {
      const { collection, id } = value as EntryReference;
      return { id, entry: parseEntry(store, collection, id, await store.get(collection, id)) };
    }),
  );
}

export async function readAuditPage(store: HostStore, query: AuditQuery): Promise<AuditPage> {
  const { pluginId, limit = DEFAULT_PAGE_SIZE } = query;
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE_SIZE)
    throw new HostError('invalid-option', `limit must be an integer from 1 to ${MAX_PAGE_SIZE}; received ${limit}.`);
  if (query.cursor !== undefined && !/^[\da-f]{28}$/.test(query.cursor))
    throw new HostError('invalid-option', 'cursor must be the nextCursor of an earlier page of the audit log.');
  const entries: AuditEntry[] = [];
  let { cursor } = query;
  // One entry more than the page shows whether another page follows.
  while (entries.length <= limit) {
    const candidates = await readCandidates(store, { ...query, cursor }, limit + 1);
    for (const { entry } of candidates)
      if (entry && (pluginId === undefined || entry.pluginId === pluginId)) entries.push(entry);
    if (candidates.length <= limit) break;
    cursor = candidates.at(-1)?.id;
  }
  if (entries.length <= limit) return { entries };
  return { entries: entries.slice(0, limit), nextCursor: entries[limit - 1]?.id };
}

export async function deleteAuditEntries(store: HostStore, before: number): Promise<number> {
  if (!Number.isSafeInteger(before) || before < 0 || before >= 16 ** TIME_DIGITS)
    throw new HostError('invalid-option', `before must be a time in epoch milliseconds; received ${before}.`);
  for (let count = 0; ;) {
    const references = await store.list(INDEX_BY_TIME, { before: toHex(before, TIME_DIGITS), limit: MAX_PAGE_SIZE });
    if (references.length === 0) return count;
    const writes = references.flatMap(({ value }) => toWrites(value as EntryReference, undefined));
    await store.commit({ writes, silent: true });
    count += references.length;
  }
}
