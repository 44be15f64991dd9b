import { watch, type FSWatcher } from 'node:fs';
import { basename, dirname } from 'node:path';
import { getErrorCode } from '@dev3d/utils/errors';
import { statIfPresent } from '@dev3d/utils/file-stats';

interface WatchTarget {
  directory: string;
  /** The only entry of interest, or undefined for all entries. */
  entryName: string | undefined;
  /** A directory that was deleted and created again needs a new watch. */
  identity: string;
}

/** A path that is a file, or does not exist yet, is watched through its nearest existing directory. */
function findWatchTarget(path: string, entryName?: string): WatchTarget {
  const stats = statIfPresent(path);
  if (!stats?.isDirectory() && dirname(path) !== path) return findWatchTarget(dirname(path), basename(path));
  return { directory: path, entryName, identity: JSON.stringify([path, entryName, stats?.ino, stats?.birthtimeMs]) };
}

/** Reports changes to files and to the entries of directories, which need not exist. It keeps no process alive. */
export class PathWatcher {
  readonly #watchers = new Map<string, FSWatcher | undefined>();
  #paths: readonly string[] = [];

  constructor(
    private readonly onChange: () => void,
    /** Called once for each directory that cannot be watched, as when no inotify watch is left. */
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Replaces the watched paths. Returns whether it added a watch, which has missed any earlier change. */
  setPaths(paths: readonly string[]): boolean {
    this.#paths = paths;
    const targets = new Map(paths.map((path) => findWatchTarget(path)).map((target) => [target.identity, target]));
    for (const [identity, watcher] of this.#watchers) {
      if (targets.has(identity)) continue;
      watcher?.close();
      this.#watchers.delete(identity);
    }
    const added = [...targets.values()].filter(({ identity }) => !this.#watchers.has(identity));
    for (const target of added) this.#watchers.set(target.identity, this.#startWatch(target));
    // A deeper directory may have been created before the watch began.
    if (added.length > 0) this.setPaths(paths);
    return added.length > 0;
  }

  close(): void {
    this.setPaths([]);
  }

  #startWatch({ directory, entryName }: WatchTarget): FSWatcher | undefined {
    const handleEvent = (event: string, name: string | null): void => {
      // The deletion of the directory itself has the directory's name.
      const isRelevant = entryName === undefined || [null, entryName, basename(directory)].includes(name);
      if (!isRelevant) return;
      if (event === 'rename') this.setPaths(this.#paths);
      this.onChange();
    };
    try {
      return watch(directory, { persistent: false }, handleEvent).on('error', this.onError);
    } catch (error) {
      if (getErrorCode(error) !== 'ENOENT') this.onError(error);
      return undefined;
    }
  }
}
