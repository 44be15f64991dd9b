import type { Usage } from '@dev3d/core';
import type { HostStore } from '@dev3d/host';
import { tryAcquireLease } from '@dev3d/host/store';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { Config } from '../config/config.js';
import { createId } from '../create-id.js';
import { AgentError } from '../errors.js';
import { addUsage, createEmptyUsage } from '../providers/tokens.js';
import { couldExhaustLimits, requireBudget, type BudgetLimits, type ReserveBudget } from '../sessions/budget.js';
import { addVersion, createDocumentCollection, readDocument } from './documents.js';
import { retryWhileUnavailable } from './retry.js';
import { createChangeWaiter } from './watch-collection.js';

const BUDGETS = 'agent/plugin-budgets';
const PERIOD_MS = 86_400_000;

interface StoredBudget {
  periodStart: number;
  spent: Usage;
  /** The worst-case cost of each call in flight, by the name of the lease that its process holds. */
  reservations: Record<string, Usage>;
}

function getCurrentPeriod(stored: StoredBudget | undefined): StoredBudget {
  if (stored && Date.now() - stored.periodStart < PERIOD_MS) return stored;
  return { periodStart: Date.now(), spent: createEmptyUsage(), reservations: stored?.reservations ?? {} };
}

/** Returns the daily budget of a plugin's model calls outside runs, which all processes on the store share. */
export function createPluginBudget(store: HostStore, pluginId: string, getConfig: () => Config): ReserveBudget {
  const budgets = createDocumentCollection<StoredBudget>(store, BUDGETS, ['spent', 'reservations']);

  function getLimits(): BudgetLimits {
    const { limits, source } = getConfig();
    const hint = `It is renewed every 24 hours. Raise limits.pluginBudgetUsd in ${source}.`;
    return { owner: `Outside runs, ${pluginId}`, usd: limits.pluginBudgetUsd, tokens: limits.runTokens, hint };
  }

  /** Replaces a reservation by `actual`, or by its worst case if that is unknown. Repeating it charges nothing. */
  const chargeReservation = (name: string, actual?: Usage): Promise<void> =>
    budgets.update(pluginId, (stored) => {
      if (!stored) return undefined;
      const { [name]: worstCase, ...reservations } = stored.reservations;
      if (worstCase) addUsage(stored.spent, actual ?? worstCase);
      return { ...stored, reservations };
    });

  async function chargeAbandonedReservations(names: string[]): Promise<void> {
    for (const name of names) {
      await using lease = await tryAcquireLease(store, name, getConfig().limits.leaseMs);
      if (lease) await chargeReservation(name);
    }
  }

  /** Waits while other calls in flight could exhaust a limit. */
  async function addReservation(name: string, worstCase: Usage, signal: AbortSignal): Promise<void> {
    using waiter = createChangeWaiter(store, BUDGETS);
    for (;;) {
      await chargeAbandonedReservations(Object.keys((await budgets.get(pluginId))?.reservations ?? {}));
      signal.throwIfAborted();
      const stored = await readDocument<StoredBudget>(store, { collection: BUDGETS, key: pluginId }, ['spent']);
      const budget = getCurrentPeriod(stored?.document);
      requireBudget(getLimits(), budget.spent, worstCase);
      if (couldExhaustLimits(getLimits(), [budget.spent, ...Object.values(budget.reservations)], worstCase)) {
        // The timeout covers a process that ends without charging its reservation.
        await waiter.waitForChange(getConfig().limits.leaseMs, signal);
        continue;
      }
      budget.reservations[name] = worstCase;
      const revisions = await store.commit({
        checks: [{ collection: BUDGETS, key: pluginId, revision: stored?.revision ?? 0 }],
        writes: [{ collection: BUDGETS, key: pluginId, value: addVersion(budget) }],
        silent: true,
      });
      if (revisions) return;
    }
  }

  return async (worstCase, signal) => {
    const name = `agent-budget/${createId('reservation')}`;
    const { leaseMs } = getConfig().limits;
    await using cleanup = new AsyncDisposableStack();
    try {
      cleanup.use(await tryAcquireLease(store, name, leaseMs));
      await addReservation(name, worstCase, signal);
    } catch (cause) {
      if (cause instanceof AgentError || signal.aborted) throw cause;
      const message = `The model was not called, because the budget of ${pluginId} could not be reserved: ${getErrorMessage(cause)}`;
      throw new AgentError('store-failed', message, { cause });
    }
    const reservation = cleanup.move();
    return async (actual) => {
      // If this fails, the next call finds the lease released and charges the worst case.
      await retryWhileUnavailable(() => chargeReservation(name, actual), { timeoutMs: leaseMs, signal }).catch(
        () => undefined,
      );
      await reservation.disposeAsync();
    };
  };
}
