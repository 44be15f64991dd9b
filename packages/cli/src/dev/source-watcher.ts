import { fstatSync, statSync, watch, type FSWatcher } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listSourceDirectories } from './watched-directories.js';

const MAX_WATCHED_DIRECTORIES = 4_096;

/** Editors' swap, lock, backup and probe files, and what is never a source: logs and bundles. */
const IGNORED_FILE_PATTERN = /^(\.#.*|#.*#|\..*\.sw[a-x]|.*~|4913|\.DS_Store|.*\.log|.*\.tar\.gz|\.git|coverage)$/;

/** Whether stdout or stderr is redirected to `path`. Watching that file would make each reload trigger the next. */
function isOwnOutput(path: string): boolean {
  try {
    const { ino, dev } = statSync(path, { bigint: true });
    return [process.stdout.fd, process.stderr.fd]
      .map((descriptor) => fstatSync(descriptor, { bigint: true }))
      .some((outputStats) => outputStats.ino === ino && outputStats.dev === dev);
  } catch {
    return false;
  }
}

/**
 * Watches directories instead of files, because many editors save by replacing the file. Node's recursive
 * watch would include every file in `node_modules`.
 */
export class SourceWatcher {
  #watchers: FSWatcher[] = [];
  #warned = false;

  constructor(
    private readonly directory: string,
    /** A directory that the host itself writes. */
    private readonly excludedDirectory: string,
    private readonly listener: { onChange: () => void; warn: (message: string) => void },
  ) {}

  /** Recreates the watchers for the current tree. Call it before reading the sources, so that no change is missed. */
  refresh(): void {
    const previousWatchers = this.#watchers;
    this.#watchers = [];
    // A build step or a checkout may remove the directory itself and recreate it.
    this.#watch(dirname(this.directory), basename(this.directory));
    for (const directory of listSourceDirectories(this.directory, this.excludedDirectory)) {
      if (this.#watchers.length > MAX_WATCHED_DIRECTORIES) {
        this.#warn(`there are more than ${MAX_WATCHED_DIRECTORIES} directories`);
        break;
      }
      this.#watch(directory);
    }
    for (const watcher of previousWatchers) watcher.close();
  }

  close(): void {
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  #watch(directory: string, onlyEntryName?: string): void {
    const onEvent = (kind: string, name: string | null): void => {
      const path = join(directory, name ?? '');
      const ignored =
        onlyEntryName === undefined
          ? IGNORED_FILE_PATTERN.test(name ?? '') || isOwnOutput(path)
          : kind !== 'rename' || name !== onlyEntryName;
      if (!ignored && path !== this.excludedDirectory) this.listener.onChange();
    };
    try {
      this.#watchers.push(watch(directory, onEvent).on('error', this.listener.onChange));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== 'ENOENT' && onlyEntryName === undefined) this.#warn(message);
    }
  }

  #warn(cause: string): void {
    if (!this.#warned) this.listener.warn(`Some changes will not be detected: ${cause}. Type "reload" after those.`);
    this.#warned = true;
  }
}
