import { readdirSync, readFileSync } from 'node:fs';

/** Returns an empty string for a process that has exited. */
export function readProcFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

/** The kernel lists a child under the thread that started it, and Java, Go and Rust start children from any thread. */
export function listChildPids(pid: string): string[] {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((tid) => readProcFile(`${pid}/task/${tid}/children`));
    return lists.join(' ').split(' ').filter(Boolean);
  } catch {
    // The process has exited.
    return [];
  }
}

/** Lists `pid` and its descendants, parents first, without the first `skippedLevels` levels of the tree. */
export function listProcessTree(pid: string, skippedLevels: number): string[] {
  const descendants = listChildPids(pid).flatMap((child) => listProcessTree(child, skippedLevels - 1));
  return skippedLevels > 0 ? descendants : [pid, ...descendants];
}
