import type { ModelPolicy, PluginSkill, Role } from '@dev3d/core';
import { SENIORITIES, TASK_CLASSES, TIERS } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import {
  anyText,
  lenientOptional,
  lenientDefault,
  boolean,
  ignorable,
  lenientArray,
  number,
  text,
  integer,
} from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';

export function skill(): Schema<PluginSkill> {
  return z.object({
    id: text,
    name: text,
    description: text,
    body: withMetadata(text, { description: 'The skill itself, in Markdown.' }),
    tags: lenientDefault(lenientArray(text), []),
    taskClasses: lenientOptional(lenientArray(z.enum(TASK_CLASSES))),
  });
}

function modelPolicy(): Schema<ModelPolicy> {
  const tier = z.enum(TIERS);
  const optionalTier = lenientOptional(tier);
  const shape = z.object({
    defaultTier: lenientDefault(tier, 'standard'),
    minTier: lenientDefault(tier, 'nano'),
    maxTier: lenientDefault(tier, 'max'),
    byTaskClass: lenientOptional(
      z.object(Object.fromEntries(TASK_CLASSES.map((taskClass) => [taskClass, optionalTier]))),
    ),
    escalateAtComplexity: lenientOptional(
      withMetadata(z.number().check(z.gte(0), z.lte(1)), { expected: 'a number from 0 to 1' }),
    ),
    escalateTo: optionalTier,
    maxOutputTokens: lenientOptional(integer(1)),
    preferredModelId: lenientOptional(text),
    pin: lenientOptional(boolean),
  });
  return withRefinement(shape, (policy, cursor) => {
    const { minTier, maxTier } = policy;
    if (TIERS.indexOf(minTier) <= TIERS.indexOf(maxTier)) return policy;
    const lowered = `is "${minTier}", above the maxTier "${maxTier}"; it was lowered to match`;
    cursor.child('minTier').report('role-tier-band', lowered, 'Swap or correct the two tiers.');
    return { ...policy, minTier: maxTier };
  });
}

export function role(): Schema<Role> {
  const textList = lenientDefault(lenientArray(text), []);
  const textOrEmpty = lenientDefault(anyText, '');
  const passthrough = z.optional(withMetadata(z.unknown(), { verbatim: true }));
  return z.object({
    id: text,
    displayName: text,
    title: text,
    departmentId: lenientDefault(text, 'general'),
    seniority: lenientDefault(z.enum(SENIORITIES), 'mid'),
    rank: lenientDefault(number, 50),
    reportsTo: lenientDefault(withMetadata(z.nullable(text), { expected: "a role's id, or null" }), null),
    mission: textOrEmpty,
    responsibilities: textList,
    skillIds: textList,
    allowedTools: withMetadata(textList, { description: 'Namespaced tool names, such as "acme_notes_find".' }),
    modelPolicy: z.prefault(ignorable(modelPolicy()), {}),
    canDelegate: lenientDefault(boolean, false),
    maxDirectReports: lenientDefault(integer(0), 0),
    persona: z.prefault(ignorable(z.object({ voice: textOrEmpty, values: textList })), {}),
    maxTurnsPerStage: lenientDefault(integer(1), 2),
    seatId: passthrough,
    roomId: passthrough,
    appearance: passthrough,
  });
}
