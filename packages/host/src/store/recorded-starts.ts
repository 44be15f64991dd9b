import { parseExactJson } from '@dev3d/core';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { getErrorCode } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import type { PluginReport } from '@dev3d/validator';
import type { HostStore } from '../api/store.js';
import { readEntry } from './collections.js';
import { getInstallEpoch, INSTALLS } from './installs.js';

/** Keyed by plugin id. Encrypted and authenticated, because a forged document could omit a tool guard. */
export const RECORDED_STARTS = 'secrets/recorded-starts';
const DOCUMENT_VERSION = 1;

/** The result of an installed plugin's last start, for hosts that have no cache entry for it. */
export interface RecordedStart {
  /** The plugin index's version, which covers the dev3d version and the shapes of reports and registrations. */
  indexVersion: string;
  epoch: string;
  configurationDigest: string;
  /** Redacted. */
  registrations: Registration[];
  /** The recording host's directories that occur in `registrations`. */
  localPaths: string[];
  /** Present if no file of the plugin is needed until it starts. */
  report?: Omit<PluginReport, 'directory' | 'inputs'>;
}

/** A corrupt document, or one of another version, is a cache miss. */
export async function readRecordedStart(store: HostStore, pluginId: string): Promise<RecordedStart | undefined> {
  const document = await store.get(RECORDED_STARTS, pluginId).catch((error: unknown) => {
    if (getErrorCode(error) !== 'store-damaged') throw error;
  });
  if (!isRecord(document) || document.version !== DOCUMENT_VERSION || typeof document.json !== 'string')
    return undefined;
  return parseExactJson(document.json) as RecordedStart;
}

/** Writes `start`, or deletes the document if it is undefined. Returns false, and does neither, unless `epoch` is installed. */
export async function writeRecordedStart(
  store: HostStore,
  { pluginId, epoch }: { pluginId: string; epoch: string },
  start: RecordedStart | undefined,
): Promise<boolean> {
  const { value: install, revision } = await readEntry(store, INSTALLS, pluginId);
  if (!install.current || getInstallEpoch(install.current) !== epoch) return false;
  // Stored as text, because the store's parser would round a long number in a schema.
  const value = start && { version: DOCUMENT_VERSION, json: JSON.stringify(start) };
  const revisions = await store.commit({
    checks: [{ collection: INSTALLS.name, key: pluginId, revision }],
    writes: [{ collection: RECORDED_STARTS, key: pluginId, value }],
    silent: true,
  });
  return revisions !== undefined;
}
