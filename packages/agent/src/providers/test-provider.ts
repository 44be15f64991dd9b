import { formatSuggestion } from '@dev3d/core/internal';
import type { AgentDependencies } from '../dependencies.js';
import { AgentError } from '../errors.js';
import type { Candidate } from '../routing/scores.js';
import { Budget } from '../sessions/budget.js';
import { attemptCall } from './attempt-call.js';
import { toModelFailure } from './call-model.js';
import type { ModelFailureCode } from './model-call-error.js';
import { getModelReference } from './model-catalog.js';

const TIMEOUTS = { firstByteMs: 20_000, stallMs: 20_000 };
const REQUEST = {
  system: '',
  messages: [{ role: 'user' as const, text: 'Reply with OK.' }],
  tools: [],
  // The lowest value that OpenAI accepts.
  maxOutputTokens: 16,
};

export interface ProviderTestResult {
  providerId: string;
  ok: boolean;
  durationMs: number;
  /** The model that was called, as `<provider id>/<name>`. */
  model?: string;
  /** Why the test failed. */
  code?: ModelFailureCode | 'not-configured';
  message: string;
}

/** A completion checks the URL, the key, the quota and the model's name, of which a model listing checks only two. */
export async function testProvider(
  { host, catalogs, closeSignal }: Pick<AgentDependencies, 'host' | 'catalogs' | 'closeSignal'>,
  providerId: string,
  options: { signal?: AbortSignal } = {},
): Promise<ProviderTestResult> {
  const { providers, models } = await catalogs.refresh();
  const provider = providers.find(({ info }) => info.id === providerId);
  if (!provider) {
    const ids = providers.map(({ info }) => info.id);
    const hint = formatSuggestion(providerId, ids) || ` The providers are ${ids.join(', ')}.`;
    throw new AgentError('unknown-provider', `There is no provider "${providerId}".${hint}`);
  }
  const [model] = models
    .filter((candidate): candidate is Candidate => candidate.provider === provider)
    .sort((one, other) => one.spec.costPerMTokOut - other.spec.costPerMTokOut);
  if (!provider.info.configured || !model) {
    const message = host.redactor.redact(provider.info.problem ?? `Provider "${providerId}" has no models.`);
    return { providerId, ok: false, durationMs: 0, code: 'not-configured', message };
  }
  const signal = AbortSignal.any([closeSignal, ...(options.signal ? [options.signal] : [])]);
  const start = performance.now();
  const failure = await attemptCall(
    model,
    { request: REQUEST, budget: new Budget({ owner: 'The test' }), signal },
    TIMEOUTS,
  ).then(
    () => undefined,
    (error: unknown) => toModelFailure(model, error, host.redactor),
  );
  signal.throwIfAborted();
  const result = { providerId, durationMs: Math.round(performance.now() - start), model: getModelReference(model) };
  // A reasoning model may spend all of the few tokens before it writes any text.
  if (!failure || failure.code === 'empty-response')
    return { ...result, ok: true, message: `${result.model} responded.` };
  return { ...result, ok: false, code: failure.code, message: failure.reason };
}
