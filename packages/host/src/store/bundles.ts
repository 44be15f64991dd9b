import { hash, randomUUID } from 'node:crypto';
import { isRecord } from '@dev3d/utils/type-guards';
import { HostError } from '../api/errors.js';
import type { HostStore } from '../api/store.js';
import { readDocument, updateDocument, type Collection } from './collections.js';
import { INSTALLS, listInstalledVersions, type StoredArchive } from './installs.js';

export const CHUNK_BYTES = 2 ** 20;
const CHUNKS = 'bundle-chunks';
const HEADER_VERSION = 1;
/** How long the bundle of a killed installer is kept. */
const PIN_TTL_MS = 60 * 60_000;

interface BundleHeader {
  version: number;
  /** The expiry time for each install in progress, whose record does not reference the bundle yet. */
  pins: Record<string, number>;
}

/** Keyed by SHA-256. A header is written before its chunks, and deleted in one commit with them. */
const HEADERS: Collection<BundleHeader> = {
  name: 'bundles',
  empty: { version: HEADER_VERSION, pins: {} },
  findProblem: ({ version, pins }) =>
    version === HEADER_VERSION && isRecord(pins) ? undefined : `it must have "version": ${HEADER_VERSION} and "pins"`,
};

async function writeChunks(store: HostStore, sha256: string, bytes: Uint8Array): Promise<void> {
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    const value = bytes.subarray(offset, offset + CHUNK_BYTES);
    await store.commit({ writes: [{ collection: CHUNKS, key: `${sha256}/${offset}`, value }], silent: true });
  }
}

/** Stores `bytes`, and protects them from garbage collection while `work` references them in an install record. */
export async function withStoredBundle<Result>(
  store: HostStore,
  bytes: Uint8Array,
  work: (archive: StoredArchive) => Promise<Result>,
): Promise<Result> {
  const sha256 = hash('sha256', bytes);
  const pinId = randomUUID();
  const setPin = (expiresAt: number): Promise<void> =>
    updateDocument(store, HEADERS, sha256, (header) => {
      const pins = Object.entries({ ...header.pins, [pinId]: expiresAt });
      return { ...header, pins: Object.fromEntries(pins.filter(([, time]) => time > Date.now())) };
    });
  await setPin(Date.now() + PIN_TTL_MS);
  try {
    // Written even if they exist, so that installing a bundle again repairs its stored copy.
    await writeChunks(store, sha256, bytes);
    return await work({ sha256, size: bytes.length });
  } finally {
    // A pin that cannot be released expires.
    await setPin(0).catch(() => undefined);
  }
}

/** Rejects with `store-damaged` unless the stored chunks have the checksum of `archive`. */
export async function readStoredBundle(store: HostStore, { sha256, size }: StoredArchive): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
    const chunk = await store.get(CHUNKS, `${sha256}/${offset}`);
    if (!(chunk instanceof Uint8Array)) break;
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (hash('sha256', bytes) === sha256) return bytes;
  throw new HostError('store-damaged', `The stored bundle ${sha256} is missing or corrupt. Install the plugin again.`);
}

/**
 * Deletes the bundles that no install record references and no installer has pinned. Headers are read before records,
 * and pinning changes a header's revision, so the check fails for a bundle that an install references in between.
 * The bundles of `retainedChecksums` are kept, so no record is read if the store has no others.
 */
export async function deleteUnusedBundles(store: HostStore, retainedChecksums = new Set<string>()): Promise<void> {
  if ((await store.keys(HEADERS.name)).every((sha256) => retainedChecksums.has(sha256))) return;
  const headers = await store.list(HEADERS.name);
  const usedChecksums = new Set<string | undefined>(retainedChecksums);
  const ids = await store.keys(INSTALLS.name);
  for (const install of await Promise.all(ids.map((id) => readDocument(store, INSTALLS, id))))
    for (const { archive } of listInstalledVersions(install)) usedChecksums.add(archive?.sha256);
  for (const { key: sha256, revision } of headers) {
    if (usedChecksums.has(sha256)) continue;
    const { pins } = await readDocument(store, HEADERS, sha256);
    if (Object.values(pins).some((expiresAt) => expiresAt > Date.now())) continue;
    const header = { collection: HEADERS.name, key: sha256 };
    const chunks = (await store.keys(CHUNKS, { prefix: `${sha256}/` })).map((key) => ({ collection: CHUNKS, key }));
    const writes = [header, ...chunks].map((document) => ({ ...document, value: undefined }));
    await store.commit({ checks: [{ ...header, revision }], writes, silent: true });
  }
}
