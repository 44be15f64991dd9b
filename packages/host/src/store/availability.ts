import type { Problem } from '@dev3d/core';
import { HostError } from '../api/errors.js';

/** Whether the store is unreachable or locked, so that the same operation may succeed later. */
export const isStoreUnavailable = (error: unknown): error is HostError =>
  error instanceof HostError && error.code === 'store-unavailable';

/** Returns the problem for `error` if it is an outage of the store, and otherwise none. */
export function listStoreUnavailableProblems(error: unknown): Problem[] {
  return isStoreUnavailable(error) ? [{ code: 'store-unavailable', message: error.message, details: {} }] : [];
}

/** For callers that tolerate a corrupt document, but must not mistake an outage for one. */
export function rethrowIfUnavailable(error: unknown): undefined {
  if (isStoreUnavailable(error)) throw error;
}
