import { performance } from 'node:perf_hooks';
import type { Problem } from '@dev3d/core';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';

/** A plugin that loops over its state usually has a request pending too, but not for this long. */
const STALLED_REQUEST_MS = 1_000;

/** Attributes a failed activation to the store, so that the plugin is started again when the store recovers. */
export class ActivationOutageDetector {
  #pendingSince: number | undefined;
  #problem: Problem | undefined;

  /** State requests block the plugin, so at most one is pending. */
  async observeRequest(request: Promise<unknown>): Promise<unknown> {
    this.#pendingSince = performance.now();
    try {
      return await request;
    } catch (error) {
      const code = getErrorCode(error);
      const isUnwritable = code === 'store-unwritable';
      if (isUnwritable || code === 'store-unavailable')
        this.#problem = { code: 'store-unavailable', message: getErrorMessage(error), details: { isUnwritable } };
      throw error;
    } finally {
      this.#pendingSince = undefined;
    }
  }

  listProblems(): Problem[] {
    if (this.#problem) return [this.#problem];
    if (this.#pendingSince === undefined || performance.now() - this.#pendingSince < STALLED_REQUEST_MS) return [];
    return [{ code: 'store-unavailable', message: 'The store did not respond while the plugin started.', details: {} }];
  }
}
