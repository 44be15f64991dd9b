import { startTimer } from '@dev3d/utils/timers';
import type { PoolMember } from './process-pool.js';

/** Bounds how often a plugin that is busy or not evictable is checked. */
const MIN_RECHECK_MS = 100;

/** Evicts `member` once it has been idle for `idleTimeoutMs`. Returns the function that cancels the timer. */
export function startIdleTimer(member: PoolMember, idleTimeoutMs: number): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isCancelled = false;
  const schedule = (delayMs: number): void => {
    if (!isCancelled) timer = startTimer(Math.max(delayMs, MIN_RECHECK_MS), () => void checkIdleTime()).unref();
  };
  // Reading the idle time when the timer fires avoids restarting it for each call.
  const checkIdleTime = async (): Promise<void> => {
    if (!member.isEvictable()) return;
    const idleMs = member.getIdleMs();
    if (idleMs === 0 || idleMs < idleTimeoutMs) schedule(idleTimeoutMs - idleMs);
    else if (!(await member.evict())) schedule(idleTimeoutMs);
  };
  if (member.isEvictable()) schedule(idleTimeoutMs);
  return () => {
    isCancelled = true;
    clearTimeout(timer);
  };
}
