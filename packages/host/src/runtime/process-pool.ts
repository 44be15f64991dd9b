import { setTimeout as sleep } from 'node:timers/promises';
import type { Limits } from '@dev3d/guest/protocol/limits';

/** A process that has just started or finished a call is likely to receive the next one at once. */
const MIN_IDLE_MS = 20;
/** After a start has waited this long, a process that is never idle is drained for it. */
const DRAIN_AFTER_MS = 1_000;

/** A plugin's running code, as the pool sees it. */
export interface PoolMember {
  readonly processCount: number;
  /** Whether the host may stop it and start it again later. */
  isEvictable(): boolean;
  /** The time since its last call or event, or 0 while a call is in flight. */
  getIdleMs(): number;
  /** Stops it once its work in flight has finished. Resolves to false if that takes too long. */
  evict(): Promise<boolean>;
}

interface Waiter {
  member: PoolMember;
  queuedAt: number;
  /** Reserves its capacity, and resolves its call of `reserve`. */
  grantReservation: () => void;
}

/** Keeps a host's plugin processes within `limits.maxProcesses`, by stopping the least recently used. */
export class ProcessPool {
  /** One entry for each start, because a member's next process may start while its last one exits. */
  readonly #reservations = new Set<{ member: PoolMember }>();
  readonly #waiters = new Set<Waiter>();
  #isEvicting = false;

  constructor(private readonly limits: Pick<Limits, 'maxProcesses'>) {}

  get processCount(): number {
    let total = 0;
    for (const { member } of this.#reservations) total += member.processCount;
    return total;
  }

  /** Waits for capacity, in arrival order. Resolves to the function that releases it. */
  reserve(member: PoolMember, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        this.#waiters.delete(waiter);
        reject(signal.reason as Error);
      };
      const grantReservation = (): void => {
        signal.removeEventListener('abort', abort);
        const reservation = { member };
        this.#reservations.add(reservation);
        resolve(() => {
          this.#reservations.delete(reservation);
          this.#grantWaitingReservations();
        });
      };
      const waiter = { member, queuedAt: performance.now(), grantReservation };
      // A process that can never be stopped does not wait, and neither does a connection without a process.
      if (!member.isEvictable() || member.processCount === 0) return grantReservation();
      signal.throwIfAborted();
      signal.addEventListener('abort', abort);
      this.#waiters.add(waiter);
      this.#grantWaitingReservations();
      if (this.#waiters.size > 0 && !this.#isEvicting) void this.#evictForWaiters();
    });
  }

  #listEvictable(): PoolMember[] {
    return Array.from(this.#reservations, ({ member }) => member).filter(
      (member) => member.processCount > 0 && member.isEvictable(),
    );
  }

  /** With nothing to evict, waiting would never end, so one evictable member may exceed the limit. */
  #hasCapacityFor({ processCount }: PoolMember): boolean {
    return this.processCount + processCount <= this.limits.maxProcesses || this.#listEvictable().length === 0;
  }

  #grantWaitingReservations(): void {
    for (const waiter of this.#waiters) {
      if (!this.#hasCapacityFor(waiter.member)) return;
      this.#waiters.delete(waiter);
      waiter.grantReservation();
    }
  }

  async #evictForWaiters(): Promise<void> {
    this.#isEvicting = true;
    for (;;) {
      const [oldestWaiter] = this.#waiters;
      if (!oldestWaiter) break;
      const minIdleMs = performance.now() - oldestWaiter.queuedAt < DRAIN_AFTER_MS ? MIN_IDLE_MS : 0;
      if (!(await this.#evictLeastRecentlyUsed(minIdleMs))) await sleep(MIN_IDLE_MS);
      this.#grantWaitingReservations();
    }
    this.#isEvicting = false;
  }

  async #evictLeastRecentlyUsed(minIdleMs: number): Promise<boolean> {
    const candidates = this.#listEvictable()
      .map((member) => ({ member, idleMs: member.getIdleMs() }))
      .filter(({ idleMs }) => idleMs >= minIdleMs)
      .sort((left, right) => right.idleMs - left.idleMs);
    for (const { member } of candidates) {
      if (this.#waiters.size === 0 || (await member.evict())) return true;
    }
    return false;
  }
}
