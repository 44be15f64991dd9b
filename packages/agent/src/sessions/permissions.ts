import type { ChildSessionSpec, EffectRule, ToolEffect } from '@dev3d/core';
import { EFFECT_RULES } from '@dev3d/core/internal';
import type { Workspace } from '../tools/workspace.js';

export type GatedEffect = Exclude<ToolEffect, 'read'>;

/** What a session may do. */
export interface EffectPermissions {
  workspace: Workspace;
  hasTool: (name: string) => boolean;
  effects: Record<GatedEffect, EffectRule>;
  readOnly: boolean;
  /** Whether an operator is available to respond to approvals. */
  attended: boolean;
  /** Approved for the session. */
  approvedTools: Set<string>;
  maxSteps: number;
  maxOutputTokens: number;
}

export function resolveEffectRules(getRule: (effect: GatedEffect) => EffectRule): EffectPermissions['effects'] {
  return { write: getRule('write'), process: getRule('process'), external: getRule('external') };
}

const selectStricterRule = (one: EffectRule, other: EffectRule): EffectRule =>
  EFFECT_RULES.indexOf(one) > EFFECT_RULES.indexOf(other) ? one : other;

/** Returns the intersection of the parent's permissions and `spec`. The parent's approvals are not inherited. */
export function narrowPermissions(parent: EffectPermissions, spec: Omit<ChildSessionSpec, 'title'>): EffectPermissions {
  const { allow = ['*'], deny = [] } = spec.tools ?? {};
  const matchesName = (names: string[], name: string): boolean => names.includes('*') || names.includes(name);
  return {
    workspace: spec.workspace === undefined ? parent.workspace : parent.workspace.within(spec.workspace),
    hasTool: (name) => parent.hasTool(name) && matchesName(allow, name) && !matchesName(deny, name),
    effects: resolveEffectRules((effect) =>
      selectStricterRule(parent.effects[effect], spec.effects?.[effect] ?? 'allow'),
    ),
    readOnly: parent.readOnly || spec.readOnly === true,
    attended: parent.attended,
    approvedTools: new Set(),
    maxSteps: Math.min(parent.maxSteps, spec.maxTurns ?? Infinity),
    maxOutputTokens: Math.min(parent.maxOutputTokens, spec.maxOutputTokens ?? Infinity),
  };
}
