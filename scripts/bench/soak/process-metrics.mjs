import { readdirSync, statSync } from 'node:fs';
import { listDescendants } from '../processes.mjs';

/** An empty file, such as a lock, counts once, because SQLite keeps its descriptors for reuse while it is locked. */
function countDescriptors() {
  const keys = readdirSync('/dev/fd').map((descriptor) => {
    const stats = statSync(`/dev/fd/${descriptor}`, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size === 0 ? `${stats.dev}:${stats.ino}` : descriptor;
  });
  return new Set(keys).size;
}

/** Measures this process, which must run with `--expose-gc`. */
export function measureProcess() {
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  return {
    'Heap, MB': (heapUsed + external) / 2 ** 20,
    'Resident, MB': rss / 2 ** 20,
    Descriptors: countDescriptors(),
    Processes: listDescendants().length,
  };
}
