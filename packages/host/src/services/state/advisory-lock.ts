import { randomUUID } from 'node:crypto';
import { settlesWithin } from '@dev3d/utils/timers';
import type { StateStore } from './timeout-store.js';

/** A ticket that stays first in the queue for this long is removed by those behind it. */
const MAX_HOLD_MS = 1_000;

interface Ticket {
  key: string;
  holderCount: number;
  isAcquired: boolean;
  acquired: Promise<void>;
}

/**
 * A first-in, first-out lock among hosts, which the calls of one host share. It only makes conflicts rare: commits are
 * checked regardless. The documents of its collection are tickets, ordered by revision.
 */
export class AdvisoryLock {
  #latestTicket: Ticket | undefined;
  #lastRelease: Promise<unknown> | undefined;

  constructor(
    private readonly getStore: () => StateStore,
    private readonly collection: string,
  ) {}

  /** Resolves to the function that releases the lock. */
  async acquire(): Promise<() => void> {
    const previousTicket = this.#latestTicket;
    if (previousTicket?.isAcquired) {
      const entries = await this.getStore().list(this.collection);
      const isUncontended = entries.length === 1 && entries[0]?.key === previousTicket.key;
      if (!isUncontended && this.#latestTicket === previousTicket) this.#latestTicket = undefined;
    }
    const ticket = (this.#latestTicket ??= this.#createTicket());
    ticket.holderCount++;
    const release = (): void => {
      if (--ticket.holderCount > 0) return;
      if (this.#latestTicket === ticket) this.#latestTicket = undefined;
      // A ticket that could not be deleted is removed after `MAX_HOLD_MS`.
      this.#lastRelease = this.#writeTicket(ticket.key, undefined).catch(() => undefined);
    };
    try {
      await ticket.acquired;
    } catch (error) {
      release();
      throw error;
    }
    return release;
  }

  async waitUntilIdle(): Promise<void> {
    await this.#lastRelease;
  }

  #createTicket(): Ticket {
    const key = randomUUID();
    const acquired = this.#waitUntilFirstInQueue(key).then(() => {
      ticket.isAcquired = true;
    });
    const ticket: Ticket = { key, holderCount: 0, isAcquired: false, acquired };
    return ticket;
  }

  #writeTicket(key: string, value: { version: 1 } | undefined): Promise<unknown> {
    // Only a deletion lets a waiting host proceed.
    return this.getStore().commit({ writes: [{ collection: this.collection, key, value }], silent: !!value });
  }

  async #findFirstTicket(ownKey: string): Promise<string> {
    const entries = await this.getStore().list(this.collection);
    if (!entries.some(({ key }) => key === ownKey)) return ownKey;
    return entries.reduce((first, entry) => (entry.revision < first.revision ? entry : first)).key;
  }

  async #waitUntilFirstInQueue(ownKey: string): Promise<void> {
    await this.#writeTicket(ownKey, { version: 1 });
    if ((await this.#findFirstTicket(ownKey)) === ownKey) return;
    let change: PromiseWithResolvers<void> | undefined;
    const unsubscribe = this.getStore().subscribe((collection) => {
      if (collection === undefined || collection === this.collection) change?.resolve();
    });
    try {
      for (;;) {
        change = Promise.withResolvers();
        const firstKey = await this.#findFirstTicket(ownKey);
        if (firstKey === ownKey) return;
        if (!(await settlesWithin(MAX_HOLD_MS, change.promise))) await this.#writeTicket(firstKey, undefined);
      }
    } finally {
      unsubscribe();
    }
  }
}
