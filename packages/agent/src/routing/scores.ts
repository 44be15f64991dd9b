import type { ModelPolicy, ModelSpec, RouteCandidate, RoutingRule, TaskClass } from '@dev3d/core';
import type { CatalogModel } from '../providers/model-catalog.js';
import type { Provider } from '../providers/provider.js';

const STRENGTH_BONUS = 0.15;
const MAX_PRICE_PENALTY = 0.2;
const BONUSES = { preferModelIds: 0.08, preferProviderIds: 0.04, avoidModelIds: -0.12 } as const;

/** A model that can serve the request. */
export type Candidate = CatalogModel & { provider: Provider };

export interface ScoredCandidate {
  model: Candidate;
  preferred: boolean;
  price: number;
  pricePenalty: number;
  score: number;
}

type BonusList = keyof typeof BONUSES;
/** The ids of the rules that name a model or provider, by list and name. */
type RuleReferences = Record<BonusList, Map<string, string[]>>;

const BONUS_LISTS = Object.keys(BONUSES) as BonusList[];
const NO_RULES: string[] = [];

const getMeanPrice = (spec: ModelSpec): number => (spec.costPerMTokIn + spec.costPerMTokOut) / 2;
/** Removes floating-point error, so that mathematically equal scores tie. */
const roundScore = (score: number): number => Math.round(score * 1e9) / 1e9 + 0;

export function indexRuleReferences(rules: RoutingRule[]): RuleReferences {
  const ruleReferences: RuleReferences = {
    preferModelIds: new Map(),
    preferProviderIds: new Map(),
    avoidModelIds: new Map(),
  };
  for (const rule of rules) {
    for (const list of BONUS_LISTS) {
      for (const name of new Set(rule[list])) {
        if (!ruleReferences[list].get(name)?.push(rule.id)) ruleReferences[list].set(name, [rule.id]);
      }
    }
  }
  return ruleReferences;
}

/** A rule may name a model by its id, or by what its provider calls it. */
function findReferencingRules({ spec, name }: Candidate, list: BonusList, ruleReferences: RuleReferences): string[] {
  if (list === 'preferProviderIds') return ruleReferences[list].get(spec.providerId) ?? NO_RULES;
  const byId = ruleReferences[list].get(spec.id) ?? NO_RULES;
  const byName = name === spec.id ? undefined : ruleReferences[list].get(name);
  return byName ? [...new Set([...byId, ...byName])] : byId;
}

function compareCandidates(a: ScoredCandidate, b: ScoredCandidate): number {
  if (a.preferred !== b.preferred) return a.preferred ? -1 : 1;
  if (a.score !== b.score) return a.score > b.score ? -1 : 1;
  if (a.price !== b.price) return a.price < b.price ? -1 : 1;
  return a.model.spec.id < b.model.spec.id ? -1 : Number(a.model.spec.id > b.model.spec.id);
}

export function rankCandidates(
  models: Candidate[],
  { taskClass, policy }: { taskClass: TaskClass; policy: ModelPolicy },
  ruleReferences: RuleReferences,
): ScoredCandidate[] {
  const highestPrice = models.reduce((maximum, { spec }) => Math.max(maximum, getMeanPrice(spec)), 0);
  const scored = models.map((model) => {
    const price = getMeanPrice(model.spec);
    const pricePenalty = highestPrice === 0 ? 0 : (MAX_PRICE_PENALTY * price) / highestPrice;
    let score = (model.spec.strengths.includes(taskClass) ? STRENGTH_BONUS : 0) - pricePenalty;
    for (const list of BONUS_LISTS) score += BONUSES[list] * findReferencingRules(model, list, ruleReferences).length;
    const preferred = policy.preferredModelId === model.spec.id || policy.preferredModelId === model.name;
    return { model, preferred, price, pricePenalty, score: roundScore(score) };
  });
  return scored.sort(compareCandidates);
}

export function explainCandidate(
  { model, preferred, pricePenalty, score }: ScoredCandidate,
  taskClass: TaskClass,
  ruleReferences: RuleReferences,
): RouteCandidate {
  const { providerId, id: modelId, tier, strengths } = model.spec;
  const terms = [
    ...(preferred ? ["the role's preferred model"] : []),
    ...(strengths.includes(taskClass) ? [`+${STRENGTH_BONUS} strong at ${taskClass}`] : []),
    pricePenalty === 0 ? 'free' : `-${Math.round(pricePenalty * 1000) / 1000} price`,
  ];
  for (const list of BONUS_LISTS) {
    for (const id of findReferencingRules(model, list, ruleReferences))
      terms.push(`${BONUSES[list] > 0 ? '+' : ''}${BONUSES[list]} rule "${id}"`);
  }
  return { providerId, modelId, tier, reason: terms.join(', '), score };
}
