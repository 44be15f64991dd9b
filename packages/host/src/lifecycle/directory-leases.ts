import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync, utimes } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { writeAtomically } from '@dev3d/utils/atomic-write';
import { getErrorCode } from '@dev3d/utils/errors';

const LEASE_FILE_VERSION = 1;
const RENEWAL_INTERVAL_MS = 10 * 60_000;
/** Expires the lease of a host whose process is not visible from this one. */
const EXPIRY_MS = 6 * RENEWAL_INTERVAL_MS;

interface LeaseFile {
  version: number;
  /** The id of the PID namespace in which `pid` is valid, from `getPidNamespaceId`. The field's name is stored. */
  place: string;
  pid: number;
  /** The leased version directories, relative to the install directory. */
  // eslint-disable-next-line dev3d/vocabulary -- `folders` is a stored field of lease files.
  folders: string[];
}

/** Identifies this process's PID namespace. The host name is not enough, because containers may share it. */
function getPidNamespaceId(): string {
  const namespace = '/proc/self/ns/pid';
  return `${hostname()} ${existsSync(namespace) ? readlinkSync(namespace) : ''}`;
}

function hasOwnerExited({ place: pidNamespaceId, pid }: LeaseFile): boolean {
  try {
    if (pidNamespaceId === getPidNamespaceId()) process.kill(pid, 0);
    return false;
  } catch (error) {
    return getErrorCode(error) === 'ESRCH';
  }
}

/** Returns undefined if the file is corrupt, or its owner has deleted it. */
function readLease(file: string): LeaseFile | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as LeaseFile;
  } catch {
    return undefined;
  }
}

/** A file that tells other processes which version directories one host is using. */
export class DirectoryLease {
  readonly #file: string;
  #renewalTimer: NodeJS.Timeout | undefined;

  constructor(directory: string) {
    this.#file = join(directory, `${randomUUID()}.json`);
  }

  async update(directories: string[]): Promise<void> {
    clearInterval(this.#renewalTimer);
    if (directories.length === 0) return rm(this.#file, { force: true });
    const lease: LeaseFile = {
      version: LEASE_FILE_VERSION,
      place: getPidNamespaceId(),
      pid: process.pid,
      folders: directories,
    };
    await writeAtomically(this.#file, JSON.stringify(lease));
    const renew = (): void => utimes(this.#file, new Date(), new Date(), () => undefined);
    this.#renewalTimer = setInterval(renew, RENEWAL_INTERVAL_MS).unref();
  }
}

/** Returns the directories that running hosts have leased, and deletes the leases of hosts that have exited. */
export function listLeasedDirectories(directory: string): Set<string> {
  const files = existsSync(directory) ? readdirSync(directory).map((name) => join(directory, name)) : [];
  return new Set(
    files.flatMap((file) => {
      const lease = readLease(file);
      const ageMs = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
      if (ageMs < EXPIRY_MS && !(lease && hasOwnerExited(lease))) return lease?.folders ?? [];
      rmSync(file, { force: true });
      return [];
    }),
  );
}
