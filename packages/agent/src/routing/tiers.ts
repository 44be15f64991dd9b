import type { ModelPolicy, RoutingRule, TaskClass, Tier } from '@dev3d/core';
import { TIERS } from '@dev3d/core/internal';

export interface TierStep {
  tier: Tier;
  reason: string;
}

const getTierIndex = (tier: Tier): number => TIERS.indexOf(tier);

function selectTargetTier(policy: ModelPolicy, taskClass: TaskClass, complexity: number): TierStep {
  const { minTier, maxTier, escalateTo, escalateAtComplexity = Infinity } = policy;
  const taskClassTier = policy.byTaskClass?.[taskClass];
  let tier = taskClassTier ?? policy.defaultTier;
  let reason = taskClassTier ? `the policy's tier for ${taskClass} is ${tier}` : `the policy's default tier is ${tier}`;
  if (
    escalateTo &&
    !policy.pin &&
    complexity >= escalateAtComplexity &&
    getTierIndex(escalateTo) > getTierIndex(tier)
  ) {
    tier = escalateTo;
    reason += `, raised to ${tier} at complexity ${escalateAtComplexity}`;
  }
  const clamped =
    getTierIndex(tier) < getTierIndex(minTier) ? minTier : getTierIndex(tier) > getTierIndex(maxTier) ? maxTier : tier;
  return { tier: clamped, reason: clamped === tier ? reason : `${reason}, held to ${clamped} by the role's band` };
}

/** The tiers to try, each once: those that rules name, the policy's target, the band above it, the band below it. */
export function listTierSteps(
  policy: ModelPolicy,
  rules: RoutingRule[],
  taskClass: TaskClass,
  complexity: number,
): TierStep[] {
  const band = TIERS.slice(getTierIndex(policy.minTier), getTierIndex(policy.maxTier) + 1);
  const target = selectTargetTier(policy, taskClass, complexity);
  const targetIndex = band.indexOf(target.tier);
  const steps = new Map<Tier, string>();
  for (const { id, tier } of rules) {
    if (!tier || steps.has(tier)) continue;
    const outside = band.includes(tier) ? '' : `, outside the role's band of ${policy.minTier} to ${policy.maxTier}`;
    steps.set(tier, `rule "${id}" asks for ${tier}${outside}`);
  }
  for (const tier of [...band.slice(targetIndex), ...band.slice(0, targetIndex).reverse()]) {
    if (!steps.has(tier))
      steps.set(tier, tier === target.tier ? target.reason : `${target.reason}, and ${tier} is the next to try`);
  }
  return [...steps].map(([tier, reason]) => ({ tier, reason }));
}
