import { measureByProc, measureByPs, measureByTasklist } from './resident-memory.js';

const isLinux = process.platform === 'linux';
const measureByExecutable = process.platform === 'win32' ? measureByTasklist : measureByPs;
const measureMemory = isLinux ? measureByProc : measureByExecutable;

/** On other platforms, each poll starts a process. */
const INTERVAL_MS = isLinux ? 100 : 1_000;
/** With many processes the interval grows, to keep polling near 2% of the host's time. */
const MS_PER_PROCESS = 5;

const limitByPid = new Map<number, { maxBytes: number; onLimitExceeded: () => void }>();
let timer: NodeJS.Timeout | undefined;

async function pollMemory(): Promise<void> {
  const sizes = await measureMemory([...limitByPid.keys()]).catch(() => new Map<number, number>());
  for (const [pid, { maxBytes, onLimitExceeded }] of limitByPid)
    if ((sizes.get(pid) ?? 0) > maxBytes) onLimitExceeded();
  timer = undefined;
  schedulePoll();
}

function schedulePoll(): void {
  if (limitByPid.size > 0)
    timer ??= setTimeout(() => void pollMemory(), Math.max(INTERVAL_MS, limitByPid.size * MS_PER_PROCESS)).unref();
}

/** Polls a process's resident size, which unlike the heap limit also bounds buffers. Returns a function that stops polling. */
export function watchMemory(pid: number, maxBytes: number, onLimitExceeded: () => void): () => void {
  limitByPid.set(pid, { maxBytes, onLimitExceeded });
  schedulePoll();
  return () => limitByPid.delete(pid);
}
