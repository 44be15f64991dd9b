import type { Problem, TokenCounts } from '@dev3d/core';
import { AgentError } from '../errors.js';

export type ModelFailureCode =
  | 'unreachable'
  | 'timeout'
  | 'interrupted'
  | 'unauthorized'
  | 'rate-limited'
  | 'quota-exhausted'
  | 'context-exceeded'
  | 'content-filtered'
  | 'empty-response'
  | 'rejected'
  | 'server-error'
  | 'failed';

/** Why one call of a model failed, and what may still work. */
export class ModelCallError extends Error {
  constructor(
    message: string,
    readonly traits: {
      /** Default: `failed`. */
      code?: ModelFailureCode;
      retryable?: boolean;
      /** The delay that the provider requested. */
      retryAfterMs?: number;
      /** Its other models would fail too. */
      isProviderWide?: boolean;
      /** What the provider charges despite the failure. */
      usage?: TokenCounts;
    } = {},
  ) {
    super(message);
  }
}

export interface ModelFailure {
  /** `<provider id>/<name>`. */
  model: string;
  code: ModelFailureCode;
  /** A redacted sentence. */
  reason: string;
}

/** What follows a failed call. */
export type Recovery = ModelFailure & ({ type: 'retry'; delayMs: number } | { type: 'fallback'; nextModel: string });

/** No model on a route returned a response. */
export class RouteFailedError extends AgentError {
  readonly problem: Problem;

  constructor(failures: ModelFailure[]) {
    super('provider-failed', failures.map(({ reason }) => reason).join('\n'));
    const { model = '', code: cause = 'failed' } = failures.at(-1) ?? {};
    this.problem = { code: 'model-call-failed', message: this.message, details: { model, cause } };
  }
}
