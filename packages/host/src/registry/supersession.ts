import { settlesWithin } from '@dev3d/utils/timers';
import { HostError } from '../api/errors.js';
import { SupersededError, type Successor } from '../runtime/successor.js';
import type { ServedCode } from './code-options.js';

interface Dependencies {
  /** How long this host may take to serve the other version. */
  timeoutMs: number;
  /** Returns the code that has replaced this one. */
  findSuccessor: () => ServedCode | undefined;
}

/** For code that cannot start, because another host has installed a version that this host does not serve yet. */
export class Supersession {
  readonly #retirement = Promise.withResolvers<undefined>();
  /** Defined once a start has found the other version. It never rejects. */
  pendingReplacement: Promise<unknown> | undefined;

  constructor(private readonly dependencies: Dependencies) {}

  /** The code is no longer served. */
  notifyRetired(): void {
    this.#retirement.resolve(undefined);
  }

  /** Converts the error of the version fence, so that the work that is queued for `userId` goes to the other version. */
  rethrow(error: unknown, userId: string | undefined): never {
    if (!(error instanceof HostError) || error.code !== 'install-conflict') throw error;
    const { timeoutMs, findSuccessor } = this.dependencies;
    this.pendingReplacement ??= settlesWithin(timeoutMs, this.#retirement.promise);
    const successor = this.pendingReplacement.then((): Successor | undefined => {
      const code = findSuccessor();
      if (!code) return undefined;
      return { call: (call) => code.call(call), deliverEvent: (type, json) => code.deliverEvent(type, json, userId) };
    });
    throw new SupersededError(error, successor);
  }
}
