import type { CompletionRequest, Effort, ModelListing } from '@dev3d/core';
import { EFFORTS } from '@dev3d/core/internal';
import { isOneOf } from '@dev3d/utils/type-guards';
import type { Bridge } from './bridge.js';

interface AlisioCompletion extends Pick<CompletionRequest, 'system' | 'messages' | 'model' | 'sessionId'> {
  maxTokens?: number;
  reasoningEffort?: string;
  signal?: AbortSignal;
}

/** Alisio passes provider-specific effort levels. These are outside dev3d's range, and are clamped to it. */
const EFFORT_ALIASES: Partial<Record<string, Effort>> = { none: 'low', minimal: 'low', xhigh: 'high', max: 'high' };

const toAlisioModel = ({
  reference,
  providerId,
  providerLabel,
  id,
  label,
  contextWindow,
  maxOutputTokens,
}: ModelListing) => ({
  reference,
  provider: providerId,
  profile: providerId,
  providerName: providerLabel,
  model: { id, name: label, contextWindow, maxOutputTokens },
});

/** Alisio binds these services after every plugin's setup, and this is the wording of its error. */
export function requireReady({ ready }: Bridge, subject: string): void {
  if (!ready) throw new Error(`${subject} not available yet. Use it in a tool, command or hook, not in setup().`);
}

export function createModels(bridge: Bridge) {
  const getModels = () => {
    requireReady(bridge, 'Model resolution is');
    return bridge.native.models;
  };
  return {
    model: {
      async complete({ maxTokens, reasoningEffort = '', signal, ...request }: AlisioCompletion): Promise<string> {
        requireReady(bridge, 'Model completion is');
        const effort = isOneOf(EFFORTS, reasoningEffort) ? reasoningEffort : EFFORT_ALIASES[reasoningEffort];
        return (await getModels().complete({ ...request, maxOutputTokens: maxTokens, effort }, { signal })).text;
      },
    },
    models: {
      list: (signal?: AbortSignal) =>
        getModels()
          .list({ signal })
          .then((listings) => listings.map(toAlisioModel)),
      resolve: (reference: string, signal?: AbortSignal) =>
        getModels().resolve(reference, { signal }).then(toAlisioModel),
    },
  };
}
