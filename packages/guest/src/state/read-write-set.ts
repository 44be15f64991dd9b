import type { StateFailure, StateValue } from '../protocol/state.js';
import type { LocalStateCopy } from './source.js';
import type { PendingTransaction } from './write-buffer.js';
import { getErrorMessage } from '@dev3d/utils/errors';

const STALE_READ_FAILURE: StateFailure = {
  code: 'state-conflict',
  message: 'Another host changed the state that this call read. Repeat the call.',
};

/** What one call has read from and written to one partition. */
export class ReadWriteSet {
  /** The value of each key that the call has read. A later write by this process replaces it. */
  readonly readValues = new Map<string, StateValue>();
  readonly writeTransactions = new Set<PendingTransaction>();
  /** For each key, the uncommitted transaction whose value the call has read. */
  readonly readTransactions = new Map<string, PendingTransaction>();
  hasRead = false;
  hasConditionalWrite = false;
  /** Whether the local copy was refreshed after the call started. */
  isLocalCopyRefreshed = false;
  /** The call's response no longer waits for new writes. */
  isFinished = false;
  releaseLock: (() => void) | undefined;
  readonly #initialRemoteChangeCount: number | undefined;

  constructor(
    readonly callId: number,
    private readonly localCopy: LocalStateCopy | undefined,
  ) {
    this.#initialRemoteChangeCount = localCopy?.remoteChangeCount;
  }

  /** Waits for the commits that the call's response depends on, and resolves to the first failure. */
  async waitForCommits(): Promise<StateFailure | undefined> {
    this.isFinished = true;
    const transactions = [...this.writeTransactions, ...this.readTransactions.values()];
    for (const { settled } of transactions) await settled;
    return transactions.find(({ failure }) => failure)?.failure ?? (await this.#validateReads());
  }

  /** A conditional write is validated by its commit, which cannot be reported as failed afterwards. */
  async #validateReads(): Promise<StateFailure | undefined> {
    const { localCopy } = this;
    if (!localCopy || this.isLocalCopyRefreshed || !this.hasRead || this.hasConditionalWrite) return undefined;
    try {
      await localCopy.refresh();
    } catch (error) {
      return { code: 'state-unavailable', message: getErrorMessage(error) };
    }
    return localCopy.remoteChangeCount === this.#initialRemoteChangeCount ? undefined : STALE_READ_FAILURE;
  }
}
