import { formatProblem } from '@dev3d/core/internal';
import { CallError } from '@dev3d/guest/protocol/messages';
import { getErrorMessage } from '@dev3d/utils/errors';
import { settlesWithin } from '@dev3d/utils/timers';
import type { OutgoingCall } from '../../runtime/outgoing-calls.js';
import { HostError } from '../../api/errors.js';
import { findUserIdProblem } from '../../store/user-keys.js';
import { listStoreUnavailableProblems } from '../../store/availability.js';
import { ScopeCache, type ScopeCacheDependencies } from '../scope-cache.js';
import type { UserScope } from './user-scope.js';

interface Dependencies extends ScopeCacheDependencies {
  /** Receives each call whose user is connected, with that user's values. */
  sendCall: (call: OutgoingCall, scope: UserScope) => void;
  /** Passes the call to the instance that has replaced this one. Returns false if there is none. */
  forwardToSuccessor: (call: OutgoingCall) => boolean;
}

/** Adds the caller's settings and secrets to each call of one plugin instance, or fails the call as `not-connected`. */
export class UserCallBinder {
  readonly #scopes: ScopeCache;

  constructor(private readonly dependencies: Dependencies) {
    this.#scopes = new ScopeCache(dependencies);
  }

  call(call: OutgoingCall): void {
    const userId = call.caller?.userId;
    const scope = this.#scopes.findFreshScope(userId);
    if (scope) this.#sendWithScope(call, scope);
    else void this.#loadAndSend(call, userId);
  }

  async #loadAndSend(call: OutgoingCall, userId: string | undefined): Promise<void> {
    const scope = await this.#loadScope(call, userId);
    if (scope instanceof CallError) call.settle(scope);
    else if (!this.dependencies.forwardToSuccessor(call)) this.#sendWithScope(call, scope);
  }

  async #loadScope({ timeoutMs, signal }: OutgoingCall, userId: string | undefined): Promise<UserScope | CallError> {
    const userIdProblem = userId === undefined ? undefined : findUserIdProblem(userId);
    if (userIdProblem !== undefined) return new CallError('invalid-arguments', `was not run: ${userIdProblem}`);
    const loading = this.#scopes.load(userId);
    const isLoaded = await settlesWithin(timeoutMs, loading, signal);
    if (signal?.aborted) return new CallError('cancelled', 'was cancelled.');
    if (!isLoaded)
      return new CallError('timeout', `timed out after ${timeoutMs} ms, while the user's values were read.`);
    return loading.catch((error: unknown) => {
      const message = `could not read the user's values: ${getErrorMessage(error)}`;
      const problems = [...listStoreUnavailableProblems(error), ...(error instanceof HostError ? error.problems : [])];
      return new CallError('unavailable', message, problems);
    });
  }

  #sendWithScope(call: OutgoingCall, scope: UserScope): void {
    const { missingValues, values, redactor, hosts } = scope;
    if (missingValues.length > 0) {
      const message = `is not connected: ${missingValues.map(formatProblem).join('; ')}`;
      return call.settle(new CallError('not-connected', message, missingValues));
    }
    const { hostsOfCallsInFlight } = this.dependencies.configuration;
    const callHosts = hosts.length > 0 ? { hosts } : undefined;
    if (callHosts) hostsOfCallsInFlight.add(callHosts);
    const settle = (outcome: unknown): void => {
      if (callHosts) hostsOfCallsInFlight.delete(callHosts);
      call.settle(outcome, redactor);
    };
    this.dependencies.sendCall({ ...call, userValues: values, settle }, scope);
  }
}
