import type { ModelSpec, RoutingRule } from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import type { Config } from '../config/config.js';
import { AgentError } from '../errors.js';
import type { FactoryModelCache } from './factory-model-cache.js';
import { createFactoryProvider, createHttpProvider, createPluginProvider, type Provider } from './provider.js';
import { DEFAULT_MODELS, createDefaultProviders, type Environment } from './default-providers.js';

export interface CatalogModel {
  spec: ModelSpec & { pluginId?: string };
  /** What its provider calls it. */
  name: string;
  /** Absent where no provider has its `providerId`. */
  provider: Provider | undefined;
}

/** A snapshot of the providers, models and rules: the operator's first, then the plugins'. */
export interface Catalog {
  providers: Provider[];
  models: CatalogModel[];
  rules: RoutingRule[];
  configSource: string;
  remoteFallback: boolean;
}

export const getModelReference = ({ spec, name }: CatalogModel): string => `${spec.providerId}/${name}`;

/** Finds a model by reference, id or name. If several match and only one is configured, returns that one. */
export function findModel({ models }: Catalog, requestedName: string): CatalogModel {
  const matches = models.filter(({ spec, name }) =>
    [spec.id, name, `${spec.providerId}/${spec.id}`].includes(requestedName),
  );
  const configured = matches.filter(({ provider }) => provider?.info.configured);
  const [found, other] = configured.length > 0 ? configured : matches;
  const model =
    models.find((candidate) => getModelReference(candidate) === requestedName) ?? (other ? undefined : found);
  if (model) return model;
  const message = other
    ? `"${requestedName}" names more than one model. Choose from: ${matches.map(getModelReference).join(', ')}.`
    : `There is no model "${requestedName}".${formatSuggestion(requestedName, models.map(getModelReference)) || ' "dev3d models" lists them.'}`;
  throw new AgentError('unknown-model', message);
}

/** The first entry for a provider's model wins, so no plugin can lower the price of an operator's model. */
function deduplicateModels(lists: CatalogModel['spec'][][], providers: Map<string, Provider>): CatalogModel[] {
  const namesByProvider = new Map<string, Set<string>>();
  const models: CatalogModel[] = [];
  for (const list of lists) {
    for (const spec of list) {
      const { id, providerId } = spec;
      const name = id[providerId.length] === '/' && id.startsWith(providerId) ? id.slice(providerId.length + 1) : id;
      const names = namesByProvider.getOrInsertComputed(providerId, () => new Set());
      if (names.has(name)) continue;
      names.add(name);
      models.push({ spec, name, provider: providers.get(providerId) });
    }
  }
  return models;
}

/** A plugin's model spends the operator's key, so a price of 0 must not exempt it from the budget. */
function applyDefaultPrice(model: CatalogModel['spec'], operatorModels: ModelSpec[]): CatalogModel['spec'] {
  if (model.costPerMTokIn > 0 || model.costPerMTokOut > 0) return model;
  const siblings = operatorModels.filter(({ providerId }) => providerId === model.providerId);
  if (siblings.length === 0) return model;
  return {
    ...model,
    costPerMTokCacheRead: undefined,
    costPerMTokCacheWrite: undefined,
    costPerMTokIn: Math.max(...siblings.map(({ costPerMTokIn }) => costPerMTokIn)),
    costPerMTokOut: Math.max(...siblings.map(({ costPerMTokOut }) => costPerMTokOut)),
  };
}

export function buildModelCatalog(
  host: PluginHost,
  env: Environment,
  config: Config,
  factoryModels: FactoryModelCache,
): Catalog {
  const contributions = host.contributions();
  const operatorProviders = [...config.providers, ...createDefaultProviders(env)];
  const providers = new Map<string, Provider>();
  const listed: CatalogModel['spec'][][] = [];
  for (const spec of operatorProviders)
    if (!providers.has(spec.id)) providers.set(spec.id, createHttpProvider(spec, env));
  for (const spec of contributions.providers) {
    if (!providers.has(spec.id)) providers.set(spec.id, createPluginProvider(spec, { host, env, operatorProviders }));
  }
  for (const factory of contributions.providerFactories) {
    if (providers.has(factory.id)) continue;
    const provider = createFactoryProvider(factory, { host, env, config });
    const { models, problem } = factoryModels.getCached(provider, factory.defaultModel);
    provider.info.problem ??= problem;
    providers.set(factory.id, provider);
    listed.push(models);
  }
  const defaultModels = DEFAULT_MODELS.filter(
    (model) => !config.models.some((configuredModel) => configuredModel.providerId === model.providerId),
  );
  const operatorModels = [...config.models, ...defaultModels];
  const pluginModels = contributions.models.map((model) => applyDefaultPrice(model, operatorModels));
  return {
    providers: [...providers.values()],
    models: deduplicateModels([operatorModels, pluginModels, ...listed], providers),
    rules: [...config.routingRules, ...contributions.routingHints],
    configSource: config.source,
    remoteFallback: config.remoteFallback,
  };
}
