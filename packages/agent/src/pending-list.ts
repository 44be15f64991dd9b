import type { PluginHost } from '@dev3d/host';
import { getErrorMessage } from '@dev3d/utils/errors';
import type * as z from 'zod';
import type { AgentLimits } from './config/config.js';
import { AgentError } from './errors.js';
import { parseUserFilter } from './runs/request-schema.js';
import type { UserFilter } from './runs/run-types.js';
import type { Journal } from './sessions/session.js';
import { getScope } from './store/layout.js';
import { StoredInbox, type InboxPartition } from './store/stored-inbox.js';
import { retryWhileUnavailable } from './store/retry.js';
import { parseOrThrow } from './validation.js';

/** This agent's requests that are waiting for the operator's response. */
export interface Pending<Item, Answer> {
  list: () => Item[];
  /** Throws if `answer` is invalid or the item is no longer pending. An answer that was stored first takes precedence. */
  answer: (id: string, answer: Answer) => void;
}

/** The waiting requests of every agent on the store. */
export interface SharedPending<Item, Answer> {
  /** Oldest first. */
  list: (filter?: UserFilter) => Promise<Item[]>;
  /** Resolves once the answer is stored. Rejects if it is invalid or the item is no longer pending. */
  answer: (id: string, answer: Answer, filter?: UserFilter) => Promise<void>;
}

export interface PendingList<Item, Answer> {
  local: Pending<Item, Answer>;
  shared: SharedPending<Item, Answer>;
  /** Calls `onPending` once `item` can be answered. Resolves to undefined on timeout or abort. */
  waitForAnswer: (
    item: Item,
    journal: Journal,
    signal: AbortSignal,
    onPending: () => void,
  ) => Promise<Answer | undefined>;
}

export function createPendingList<Item extends { id: string }, Answer>(
  { store, redactor }: Pick<PluginHost, 'store' | 'redactor'>,
  getLimits: () => AgentLimits,
  partition: InboxPartition,
  getAnswerSchema: (item: Item) => z.ZodType<Answer>,
): PendingList<Item, Answer> {
  const storedInbox = new StoredInbox<Item, Answer>(store, partition);
  const pendingById = new Map<string, { item: Item; settle: (answer?: Answer) => void }>();
  const noun = partition === 'approvals' ? 'approval' : 'question';
  const createNotPendingError = (id: string): AgentError =>
    new AgentError('not-pending', `No ${noun} "${id}" is waiting. It may have been answered, or have timed out.`);

  const waitForAnswer: PendingList<Item, Answer>['waitForAnswer'] = async (item, journal, signal, onPending) => {
    const { answerMs, leaseMs, storeMs } = getLimits();
    const entry = { scope: getScope(journal.userId), key: item.id };
    const retryOptions = { timeoutMs: storeMs, signal };
    const reportError = (error: unknown): undefined => {
      journal.warn(`The inbox could not be updated, so only this process can answer: ${getErrorMessage(error)}`);
    };
    const addItem = () =>
      storedInbox.addItem(entry, redactor.redactValue(item), {
        fence: journal.fence,
        leaseMs,
        expiresAt: Date.now() + answerMs,
      });
    await using lease = await retryWhileUnavailable(addItem, retryOptions).catch(reportError);

    const { promise, resolve } = Promise.withResolvers<Answer | undefined>();
    const settle = (answer?: Answer): void => {
      pendingById.delete(item.id);
      resolve(answer);
    };
    const settleUnanswered = (): void => settle();
    pendingById.set(item.id, { item, settle });
    const timer = setTimeout(settleUnanswered, answerMs);
    const stopWatching = lease && storedInbox.watchAnswer(entry, settle, reportError);
    signal.addEventListener('abort', settleUnanswered);
    if (signal.aborted) settle();
    onPending();

    const answer = await promise;
    clearTimeout(timer);
    stopWatching?.();
    signal.removeEventListener('abort', settleUnanswered);
    if (!lease) return answer;
    const removeItem = () => storedInbox.removeItem(entry, lease.releaseWrites);
    const storedAnswer = await retryWhileUnavailable(removeItem, retryOptions).catch(reportError);
    return signal.aborted ? undefined : (storedAnswer ?? answer);
  };

  return {
    waitForAnswer,
    local: {
      list: () => redactor.redactValue([...pendingById.values()].map(({ item }) => item)),
      answer(id, answer) {
        const pending = pendingById.get(id);
        if (!pending) throw createNotPendingError(id);
        pending.settle(parseOrThrow(getAnswerSchema(pending.item), answer));
      },
    },
    shared: {
      list: async (filter) => storedInbox.listItems(parseUserFilter(filter)),
      async answer(id, answer, filter) {
        const parseAnswer = (item: Item): Answer => parseOrThrow(getAnswerSchema(item), answer);
        if (!(await storedInbox.storeAnswer(id, parseUserFilter(filter), parseAnswer))) throw createNotPendingError(id);
      },
    },
  };
}
