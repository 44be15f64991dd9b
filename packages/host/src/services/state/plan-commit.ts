import {
  describeStateLimit,
  getEntrySize,
  getValueFingerprint,
  type StateFailure,
  type StateTransaction,
  type StateValue,
} from '@dev3d/guest/protocol/state';

export interface CommitPlan {
  /** One element for each transaction: null if it is accepted. */
  failures: (StateFailure | null)[];
  /** The final value of each key that an accepted transaction writes. */
  values: Map<string, StateValue>;
  /** The keys whose stored value an accepted transaction depends on. */
  conditionalKeys: Set<string>;
  addedBytes: number;
}

export interface CommittedState {
  getValue: (key: string) => StateValue;
  usedBytes: number;
}

const createConflict = (key: string): StateFailure => ({
  code: 'state-conflict',
  message: `Another process changed "${key}" after this call read it, so the write was not stored. Repeat the call.`,
});

/** Applies `transactions` in order, and rejects each that conflicts or grows the state beyond `maxBytes`. */
export function planCommit(transactions: StateTransaction[], committed: CommittedState, maxBytes: number): CommitPlan {
  const plan: CommitPlan = { failures: [], values: new Map(), conditionalKeys: new Set(), addedBytes: 0 };

  const applyTransaction = (writes: StateTransaction): StateFailure | null => {
    let growth = 0;
    let grownKey = '';
    for (const [key, json, expectedFingerprint] of writes) {
      const plannedValue = plan.values.get(key);
      const current = plannedValue === undefined ? committed.getValue(key) : plannedValue;
      if (expectedFingerprint !== undefined && expectedFingerprint !== getValueFingerprint(current))
        return createConflict(key);
      const keyGrowth = getEntrySize(key, json) - getEntrySize(key, current);
      if (keyGrowth > 0) grownKey = key;
      growth += keyGrowth;
    }
    if (growth > 0 && committed.usedBytes + plan.addedBytes + growth > maxBytes)
      return { code: 'limit-exceeded', message: describeStateLimit(grownKey, maxBytes) };
    plan.addedBytes += growth;
    for (const [key, json, expectedFingerprint] of writes) {
      if (expectedFingerprint !== undefined && !plan.values.has(key)) plan.conditionalKeys.add(key);
      plan.values.set(key, json);
    }
    return null;
  };

  plan.failures = transactions.map(applyTransaction);
  return plan;
}
