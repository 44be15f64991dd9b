import { EventEmitter, once } from 'node:events';
import type { Usage } from '@dev3d/core';
import { AgentError } from '../errors.js';
import { addUsage, createEmptyUsage } from '../providers/tokens.js';

export interface BudgetLimits {
  /** The subject of the error message, such as `The run`. */
  owner: string;
  usd?: number;
  tokens?: number;
  /** A sentence that says how to raise the limit. */
  hint?: string;
}

const getTotalTokens = ({ tokensIn, tokensOut }: Usage): number => tokensIn + tokensOut;

/** Reserves the worst-case cost of a call, and returns a function that charges its actual cost and never rejects. */
export type ReserveBudget = (worstCase: Usage, signal: AbortSignal) => Promise<(actual: Usage) => Promise<void>>;

/** Describes the limit that `used` has exhausted, if any. A free `call` is allowed at exactly the dollar limit. */
function findExhaustedLimit(
  { usd = Infinity, tokens = Infinity }: BudgetLimits,
  used: Usage,
  call: Usage,
): string | undefined {
  if (getTotalTokens(used) >= tokens) return `limit of ${tokens} tokens`;
  return used.costUsd > usd || (used.costUsd === usd && call.costUsd > 0) ? `budget of $${usd}` : undefined;
}

/** Throws `limit-reached` if `spent` leaves nothing for `call`. */
export function requireBudget(limits: BudgetLimits, spent: Usage, call: Usage): void {
  const limit = findExhaustedLimit(limits, spent, call);
  if (limit)
    throw new AgentError('limit-reached', `${limits.owner} has used up its ${limit}. ${limits.hint ?? ''}`.trim());
}

/** Whether the sum of `amounts` would leave nothing for `call`. */
export function couldExhaustLimits(limits: BudgetLimits, amounts: Usage[], call: Usage): boolean {
  const total = createEmptyUsage();
  for (const amount of amounts) addUsage(total, amount);
  return findExhaustedLimit(limits, total, call) !== undefined;
}

/** Tracks spending against limits. A charge also applies to every ancestor budget. */
export class Budget {
  readonly spent = createEmptyUsage();
  /** Emits `charged` after each call. */
  readonly events = new EventEmitter().setMaxListeners(0);
  readonly #limits: BudgetLimits;
  readonly #chain: Budget[];
  /** The worst-case cost of each call in flight. */
  readonly #reserved = new Set<Usage>();
  readonly #reserveStored: ReserveBudget | undefined;

  /** `parent` is another budget of this process, or the function that reserves from a stored one. */
  constructor(limits: BudgetLimits, parent?: Budget | ReserveBudget) {
    this.#limits = limits;
    this.#chain = parent instanceof Budget ? [this, ...parent.#chain] : [this];
    this.#reserveStored = parent instanceof Budget ? parent.#reserveStored : parent;
  }

  /**
   * Reserves `worstCase` for a call, and returns a function that charges its actual cost. It waits while calls in
   * flight could exhaust a limit, so that concurrent calls exceed a limit by at most one call.
   */
  async reserve(worstCase: Usage, signal: AbortSignal): Promise<(actual: Usage) => Promise<void>> {
    for (;;) {
      signal.throwIfAborted();
      for (const budget of this.#chain) requireBudget(budget.#limits, budget.spent, worstCase);
      const contendedBudget = this.#chain.find((budget) =>
        couldExhaustLimits(budget.#limits, [budget.spent, ...budget.#reserved], worstCase),
      );
      if (!contendedBudget) break;
      await once(contendedBudget.events, 'charged', { signal });
    }
    for (const budget of this.#chain) budget.#reserved.add(worstCase);
    const charge = (actual: Usage): void => {
      for (const budget of this.#chain) {
        budget.#reserved.delete(worstCase);
        addUsage(budget.spent, actual);
        budget.events.emit('charged');
      }
    };
    const chargeStored = await this.#reserveStored?.(worstCase, signal).catch((error: unknown) => {
      charge(createEmptyUsage());
      throw error;
    });
    return async (actual) => {
      charge(actual);
      await chargeStored?.(actual);
    };
  }
}
