import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** Every process below `rootPid`, with its resident size. */
export function listDescendants(rootPid = process.pid) {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,comm='], { encoding: 'utf8' });
  const processes = [...listing.matchAll(/(?<pid>\d+) +(?<parent>\d+) +(?<kilobytes>\d+) (?<name>.*)/g)].map(
    ({ groups }) => groups,
  );
  const listDescendants = (ancestor) =>
    processes
      .filter(({ parent, name }) => parent === ancestor && name !== 'ps')
      .flatMap(({ pid, kilobytes, name }) => [
        { pid, name: name.trim(), mb: kilobytes / 1024 },
        ...listDescendants(pid),
      ]);
  return listDescendants(String(rootPid));
}

/** Returns the CPU time that every thread of `pids` has used, in microseconds. Linux only. */
export function sumCpuMicroseconds(pids) {
  const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`));
  return threads.reduce((sum, thread) => sum + parseInt(readFileSync(`${thread}/schedstat`, 'utf8')) / 1000, 0);
}
