import type { Contributed, ModelSpec, ProvidedModel } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { getErrorMessage } from '@dev3d/utils/errors';
import { readAsContributions } from '../config/manifest-rules.js';
import type { Provider } from './provider.js';

const LIST_TIMEOUT_MS = 10_000;
const CACHE_TTL_MS = 60_000;

interface Listing {
  expiresAt: number;
  completed: Promise<void>;
  models: ProvidedModel[];
  problem?: string;
}

const getCacheKey = ({ info, values }: Provider): string => JSON.stringify([info.pluginId, info.id, values]);

/** Caches the model lists that provider factories return. */
export class FactoryModelCache {
  readonly #listings = new Map<string, Listing>();

  constructor(
    private readonly host: PluginHost,
    private readonly onChange: () => void,
  ) {}

  /** Validates the cached models by the manifest rules, which drop one with a negative price, for example. */
  getCached(provider: Provider, defaultModel?: string): { models: Contributed<ModelSpec>[]; problem?: string } {
    const { id: providerId, pluginId } = provider.info;
    const { models: listed = [], problem } = this.#listings.get(getCacheKey(provider)) ?? {};
    const provided = defaultModel ? [...listed, { id: defaultModel }] : listed;
    const models = provided.map((model) => ({ tier: 'standard', capabilities: { tools: true }, ...model, providerId }));
    return {
      models: readAsContributions({ models }).lists.models.map((spec) => ({ pluginId: pluginId ?? '', ...spec })),
      problem,
    };
  }

  /** Requests the factory's list unless the cached one is current. On failure, the previous list is kept. */
  refresh(provider: Provider): Promise<void> {
    const key = getCacheKey(provider);
    const previous = this.#listings.get(key);
    if (previous && previous.expiresAt > performance.now()) return previous.completed;
    const listing: Listing = {
      expiresAt: performance.now() + CACHE_TTL_MS,
      models: previous?.models ?? [],
      completed: this.host
        .providerModels(provider.info.id, { values: provider.values, timeoutMs: LIST_TIMEOUT_MS })
        .then(
          (models) => (listing.models = models),
          (error: unknown) => (listing.problem = `Its models could not be listed: ${getErrorMessage(error)}`),
        )
        .then(this.onChange),
    };
    this.#listings.set(key, listing);
    return listing.completed;
  }

  /** Expires every list, because a plugin's new code or settings may change it. */
  expire(): void {
    for (const listing of this.#listings.values()) listing.expiresAt = 0;
  }
}
