import { setTimeout as sleep } from 'node:timers/promises';
import type { PluginHost } from '@dev3d/host';
import { truncateText } from '@dev3d/host/llm';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { AgentDependencies } from '../dependencies.js';
import { AgentError } from '../errors.js';
import type { Candidate } from '../routing/scores.js';
import { attemptCall, type AttemptOptions, type ModelResponse } from './attempt-call.js';
import { getModelReference } from './model-catalog.js';
import { ModelCallError, RouteFailedError, type ModelFailure, type Recovery } from './model-call-error.js';
import { estimateRequestTokens } from './tokens.js';

const INITIAL_RETRY_DELAY_MS = 500;
/** If a provider requests a longer delay, falling back to the next model is faster. */
const MAX_RETRY_DELAY_MS = 60_000;
/** Each timeout takes minutes, so it is retried less often than other failures. */
const MAX_TIMEOUT_RETRIES = 1;
const MAX_REASON_LENGTH = 1000;

export interface ModelCallOptions extends AttemptOptions {
  /** In order of preference. Failed candidates are removed, so that the next step does not retry them. */
  candidates: Candidate[];
  onAttempt?: (model: string) => void;
  /** Called before a retry or a fallback. The deltas streamed since the call began must be discarded. */
  onRecovery?: (recovery: Recovery) => void;
  /** Shortens `request.messages` in place after a provider rejects their length. Resolves to whether it did. */
  compact?: () => Promise<boolean>;
}

export function toModelFailure(model: Candidate, error: unknown, redactor: PluginHost['redactor']): ModelFailure {
  const reference = getModelReference(model);
  const cause = truncateText(redactor.redact(getErrorMessage(error)), MAX_REASON_LENGTH, redactor);
  const code = error instanceof ModelCallError ? error.traits.code : undefined;
  return { model: reference, code: code ?? 'failed', reason: `${reference} failed: ${cause.replace(/\.?$/, '.')}` };
}

function listFallbacks(
  failedModel: Candidate,
  { code, isProviderWide }: ModelCallError['traits'],
  { candidates, request }: ModelCallOptions,
): Candidate[] {
  // Sending a filtered request to other models until one complies would defeat the provider's filter.
  if (code === 'content-filtered') return [];
  const requiredTokens =
    code === 'context-exceeded' ? failedModel.spec.contextWindow + 1 : estimateRequestTokens(request);
  return candidates
    .slice(1)
    .filter(({ spec }) => spec.contextWindow >= requiredTokens)
    .filter(({ provider }) => !isProviderWide || provider !== failedModel.provider);
}

/** Requests one response within the budget. Retries transient failures, then falls back to the next candidate. */
export async function callModel(
  { config, host }: Pick<AgentDependencies, 'config' | 'host'>,
  options: ModelCallOptions,
): Promise<ModelResponse> {
  const { candidates, signal } = options;
  const { limits } = config();
  const failures: ModelFailure[] = [];
  let retryCount = 0;
  for (let model = candidates[0]; model; model = candidates[0]) {
    try {
      options.onAttempt?.(getModelReference(model));
      return await attemptCall(model, options, limits);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof AgentError) throw error;
      const traits = error instanceof ModelCallError ? error.traits : {};
      const failure = toModelFailure(model, error, host.redactor);
      if (failure.code === 'context-exceeded' && (await options.compact?.())) {
        options.onRecovery?.({ ...failure, type: 'retry', delayMs: 0 });
        continue;
      }
      const { retryable, retryAfterMs: delayMs = INITIAL_RETRY_DELAY_MS * 2 ** retryCount } = traits;
      const maxRetries = failure.code === 'timeout' ? Math.min(limits.retries, MAX_TIMEOUT_RETRIES) : limits.retries;
      if (retryable && retryCount++ < maxRetries && delayMs <= MAX_RETRY_DELAY_MS) {
        options.onRecovery?.({ ...failure, type: 'retry', delayMs });
        await sleep(delayMs, undefined, { signal }).catch(() => signal.throwIfAborted());
        continue;
      }
      failures.push(failure);
      retryCount = 0;
      const fallbacks = listFallbacks(model, traits, options);
      if (!fallbacks[0]) break;
      candidates.splice(0, Infinity, ...fallbacks);
      options.onRecovery?.({ ...failure, type: 'fallback', nextModel: getModelReference(fallbacks[0]) });
    }
  }
  throw new RouteFailedError(failures);
}

export function describeRecovery(recovery: Recovery): string {
  return `${recovery.reason} Trying ${recovery.type === 'retry' ? 'again' : recovery.nextModel}.`;
}
