import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { listChildPids, readProcFile } from './process-tree.js';

/** Resident bytes, by the id of a process that leads its own group. Its descendants count too. */
type MeasureMemory = (leaderPids: number[]) => Promise<Map<number, number>>;

function measureProcessTree(pid: string): number {
  const ownBytes = Number(/^VmRSS:\s*(\d+)/m.exec(readProcFile(`${pid}/status`))?.[1] ?? 0) * 1024;
  return listChildPids(pid).reduce((bytes, child) => bytes + measureProcessTree(child), ownBytes);
}

export const measureByProc: MeasureMemory = (leaderPids) =>
  Promise.resolve(new Map(leaderPids.map((pid) => [pid, measureProcessTree(String(pid))])));

/** Sums a listing whose lines contain a group leader's id and then kilobytes. */
async function sumListing(executable: string, args: string[], linePattern: RegExp): Promise<Map<number, number>> {
  const { stdout } = await promisify(execFile)(executable, args, { windowsHide: true, maxBuffer: 2 ** 24 });
  const sums = new Map<number, number>();
  for (const [, pid, kilobytes = ''] of stdout.matchAll(linePattern)) {
    sums.set(Number(pid), (sums.get(Number(pid)) ?? 0) + Number(kilobytes.replace(/\D/g, '')) * 1024);
  }
  return sums;
}

export const measureByPs: MeasureMemory = () =>
  sumListing('/bin/ps', ['-A', '-o', 'pgid=', '-o', 'rss='], /^\s*(\d+)\s+(\d+)/gm);

/** Counts only the leader: Windows has no groups. */
export const measureByTasklist: MeasureMemory = () =>
  sumListing('tasklist', ['/fo', 'csv', '/nh'], /^"[^"]*","(\d+)",.*"([^"]*)"/gm);
