import { AgentError } from '../errors.js';
import { getModelReference, type Catalog, type CatalogModel } from '../providers/model-catalog.js';
import type { RouteRequirements } from './route-requirements.js';

const MAX_LISTED = 5;

function describeUnmetRequirement(
  model: CatalogModel,
  { tools, vision, contextTokens = 0 }: RouteRequirements,
): string {
  const { spec, provider } = model;
  if (!provider) return `has the provider "${spec.providerId}", which nothing offers.`;
  if (!provider.info.configured) return `has no configured provider. ${provider.info.problem ?? ''}`;
  const missing = [
    tools && !spec.capabilities.tools && 'capabilities.tools',
    vision && !spec.capabilities.vision && 'capabilities.vision',
    contextTokens > spec.contextWindow && `a context of ${contextTokens} tokens (it has ${spec.contextWindow})`,
  ].filter(Boolean);
  return missing.length > 0 ? `lacks ${missing.join(' and ')}.` : `is ${spec.tier}, outside the role's band of tiers.`;
}

/** Creates an error that lists the unmet requirement of each model. */
export function createNoModelError(
  catalog: Catalog,
  needs: RouteRequirements,
  requestedModel?: CatalogModel,
): AgentError {
  const { providers, configSource } = catalog;
  const models = requestedModel ? [requestedModel] : catalog.models.filter(({ provider }) => provider?.info.configured);
  const describeModel = (model: CatalogModel): string =>
    `${getModelReference(model)} ${describeUnmetRequirement(model, needs)}`;
  const lines = models.slice(0, MAX_LISTED).map(describeModel);
  if (models.length > MAX_LISTED) lines.push(`${models.length - MAX_LISTED} more cannot serve it either.`);
  if (models.length > 0) return new AgentError('no-model', ['No model can serve this request.', ...lines].join('\n'));
  const providerLines = providers
    .map(({ info }) => info)
    .filter(({ pluginId, configured }) => pluginId !== null || configured)
    .map(
      ({ id, problem }) => `Provider "${id}": ${problem ?? 'It has no models. List them under "models" in that file.'}`,
    );
  const modelsWithoutProvider = catalog.models.filter(({ provider }) => !provider).slice(0, MAX_LISTED);
  const hint = `Set OPENAI_API_KEY or ANTHROPIC_API_KEY, list a provider and its models in ${configSource}, or install a plugin that offers one.`;
  return new AgentError(
    'no-model',
    [
      `No model provider is configured. ${hint}`,
      ...providerLines.slice(0, MAX_LISTED),
      ...modelsWithoutProvider.map(describeModel),
    ].join('\n'),
  );
}
