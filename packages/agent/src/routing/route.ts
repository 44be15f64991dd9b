import type { ModelPolicy, Route, RouteCandidate, TaskClass } from '@dev3d/core';
import { findModel, type Catalog, type CatalogModel } from '../providers/model-catalog.js';
import { mayLeaveNetwork } from './locality.js';
import { createNoModelError } from './no-model-error.js';
import {
  explainCandidate,
  indexRuleReferences,
  rankCandidates,
  type Candidate,
  type ScoredCandidate,
} from './scores.js';
import { listTierSteps } from './tiers.js';
import type { RouteRequirements } from './route-requirements.js';

export const DEFAULT_POLICY: ModelPolicy = { defaultTier: 'standard', minTier: 'nano', maxTier: 'max' };

const MAX_CONSIDERED = 20;
const MAX_FALLBACKS = 5;
/** Leaves room in the fallback chain for other providers, which an outage of this one would not affect. */
const MAX_CANDIDATES_PER_PROVIDER = 3;

export interface RoutingOptions {
  taskClass: TaskClass;
  policy: ModelPolicy;
  needs: RouteRequirements;
  complexity: number;
  /** Restricts routing to this model. */
  model?: string;
}

function canServe(model: CatalogModel, { tools, vision, contextTokens = 0 }: RouteRequirements): model is Candidate {
  const { capabilities, contextWindow } = model.spec;
  const capable = (!tools || capabilities.tools) && (!vision || capabilities.vision);
  return capable && contextTokens <= contextWindow && model.provider?.info.configured === true;
}

/** Chooses a model and its fallbacks, and says why. `candidates` are the same models, in the order to try them. */
export function selectRoute(
  catalog: Catalog,
  routing: RoutingOptions,
): { route: Route; candidates: [Candidate, ...Candidate[]] } {
  const { taskClass, policy, needs, complexity } = routing;
  const requestedModel = routing.model === undefined ? undefined : findModel(catalog, routing.model);
  const eligibleModels = (requestedModel ? [requestedModel] : catalog.models).filter((model) => canServe(model, needs));
  const rules = catalog.rules.filter((rule) => (rule.taskClass ?? taskClass) === taskClass);
  const ruleReferences = indexRuleReferences(rules);
  const tierSteps = requestedModel
    ? [{ tier: requestedModel.spec.tier, reason: 'the model was asked for by name' }]
    : listTierSteps(policy, rules, taskClass, complexity);

  const chain: ScoredCandidate[] = [];
  const emptyTiers: string[] = [];
  let selectedTier: { reason: string; scored: ScoredCandidate[] } | undefined;
  for (const { tier, reason: tierReason } of tierSteps) {
    if (chain.length > MAX_FALLBACKS) break;
    const inTier = eligibleModels.filter(({ spec }) => spec.tier === tier);
    const scored = rankCandidates(inTier, routing, ruleReferences);
    if (scored.length > 0) selectedTier ??= { reason: tierReason, scored };
    else if (!selectedTier) emptyTiers.push(tier);
    for (const entry of scored) {
      if (chain.length > MAX_FALLBACKS) break;
      const firstProvider = (chain[0] ?? entry).model.provider;
      if (!catalog.remoteFallback && mayLeaveNetwork(firstProvider, entry.model.provider)) continue;
      const siblings = chain.filter(({ model }) => model.provider === entry.model.provider);
      if (siblings.length < MAX_CANDIDATES_PER_PROVIDER) chain.push(entry);
    }
  }
  const [best, ...fallbacks] = chain;
  if (!best || !selectedTier) throw createNoModelError(catalog, needs, requestedModel);

  const explain = (entry: ScoredCandidate): RouteCandidate => explainCandidate(entry, taskClass, ruleReferences);
  const { providerId, modelId, tier, reason } = explain(best);
  const skippedTiersNote = emptyTiers.length > 0 ? `; no ${emptyTiers.join(' or ')} model can serve the request` : '';
  const rankNote =
    selectedTier.scored.length === 1 ? 'the only candidate there' : `the first of ${selectedTier.scored.length} there`;
  return {
    route: {
      providerId,
      modelId,
      tier,
      taskClass,
      reason: `Tier ${tier}: ${selectedTier.reason}${skippedTiersNote}. ${modelId} is ${rankNote} (${reason}).`,
      fallbacks: fallbacks.map(explain),
      considered: selectedTier.scored.slice(0, MAX_CONSIDERED).map(explain),
    },
    candidates: [best.model, ...fallbacks.map(({ model }) => model)],
  };
}
