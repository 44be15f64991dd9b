import { join } from 'node:path';
import { HOST_VERSION } from '@dev3d/core/internal';
import type { Build } from '@dev3d/bundle/internal';
import type { PluginReport } from '@dev3d/validator';
import { readJsonCache, writeJsonCache } from '@dev3d/utils/json-cache';
import { computeDigest } from '@dev3d/utils/file-names';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import type { PluginLocation } from './plugin-locations.js';

/** Increment the number whenever the shape of a report, a build or a registration changes. */
export const INDEX_VERSION = `5/${HOST_VERSION}`;

/** Cached results for one plugin directory. Each has a `stamp` or `key` that identifies its inputs. */
interface IndexEntry {
  /** The files of an installed plugin, when they last matched the stored bundle with this checksum. */
  verified?: { sha256: string; files: string[]; stamp: string };
  read?: { report: PluginReport; stamp: string };
  built?: { build: Build; stamp: string };
  /** The registrations of the last build that activated. */
  cachedRegistrations?: { registrations: Registration[]; file: string | undefined; key: string };
}

interface IndexFile {
  entries: Record<string, IndexEntry | undefined>;
  isDirty: boolean;
}

/** A cache with one file per plugins directory, so that an unchanged plugin is not validated, built or started at boot. */
export class PluginIndex {
  readonly #indexFiles = new Map<string, IndexFile>();

  constructor(private readonly cacheDir: string) {}

  get({ root, directory }: PluginLocation): IndexEntry {
    return this.#loadIndexFile(root).entries[directory] ?? {};
  }

  set(location: PluginLocation, changes: IndexEntry): void {
    const indexFile = this.#loadIndexFile(location.root);
    indexFile.entries[location.directory] = { ...this.get(location), ...changes };
    indexFile.isDirty = true;
  }

  /** Evicts the entries of all directories that are not in `locations`. */
  retainOnly(locations: PluginLocation[]): void {
    const present = new Set(locations.map(({ directory }) => directory));
    for (const indexFile of this.#indexFiles.values()) {
      const retained = Object.entries(indexFile.entries).filter(([directory]) => present.has(directory));
      if (retained.length < Object.keys(indexFile.entries).length)
        Object.assign(indexFile, { entries: Object.fromEntries(retained), isDirty: true });
    }
  }

  /** Evicts the entry of a deleted `directory`, and returns its registrations. */
  evict(directory: string): Registration[] {
    const indexFile = [...this.#indexFiles.values()].find(({ entries }) => directory in entries);
    if (!indexFile) return [];
    const { [directory]: evicted, ...entries } = indexFile.entries;
    Object.assign(indexFile, { entries, isDirty: true });
    return evicted?.cachedRegistrations?.registrations ?? [];
  }

  /** The registrations of all cached entries. */
  get registrations(): Registration[] {
    const entries = [...this.#indexFiles.values()].flatMap((indexFile) => Object.values(indexFile.entries));
    return entries.flatMap((entry) => entry?.cachedRegistrations?.registrations ?? []);
  }

  async save(): Promise<void> {
    for (const [root, indexFile] of this.#indexFiles) {
      if (!indexFile.isDirty) continue;
      indexFile.isDirty = false;
      await writeJsonCache(this.#getFilePath(root), { version: INDEX_VERSION, entries: indexFile.entries });
    }
  }

  #getFilePath(root: string): string {
    return join(this.cacheDir, 'index', `${computeDigest(root)}.json`);
  }

  #loadIndexFile(root: string): IndexFile {
    let indexFile = this.#indexFiles.get(root);
    if (!indexFile) {
      const stored = readJsonCache(this.#getFilePath(root)) as
        { version: string; entries: IndexFile['entries'] } | undefined;
      indexFile = { entries: stored?.version === INDEX_VERSION ? stored.entries : {}, isDirty: false };
      this.#indexFiles.set(root, indexFile);
    }
    return indexFile;
  }
}
