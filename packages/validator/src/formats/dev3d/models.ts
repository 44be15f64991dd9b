import type { ModelSpec, RoutingRule } from '@dev3d/core';
import { EFFORTS, findClosestMatch, TASK_CLASSES, TIERS } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { anyText, lenientOptional, lenientDefault, boolean, lenientArray, text, integer } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';

export function model(): Schema<ModelSpec> {
  // An invalid price drops the model: a default of 0 would attract routing and under-report cost.
  const price = withMetadata(z.number().check(z.gte(0)), {
    code: 'model-price',
    expected: 'a number of US dollars for a million tokens, 0 or more',
  });
  const tokens = integer(1);
  const defaultFalse = z._default(boolean, false);
  const capabilities = z.object({
    tools: defaultFalse,
    vision: defaultFalse,
    reasoning: defaultFalse,
    streaming: z._default(boolean, true),
  });
  const shape = z.object({
    id: text,
    providerId: text,
    tier: withMetadata(z.enum(TIERS), { code: 'model-tier' }),
    label: lenientOptional(anyText),
    contextWindow: z._default(tokens, 128_000),
    maxOutputTokens: z._default(tokens, 8192),
    costPerMTokIn: z._default(price, 0),
    costPerMTokOut: z._default(price, 0),
    costPerMTokCacheRead: z.optional(price),
    costPerMTokCacheWrite: z.optional(price),
    capabilities: z.prefault(capabilities, {}),
    strengths: lenientDefault(lenientArray(z.enum(TASK_CLASSES)), []),
    defaultEffort: lenientOptional(z.enum(EFFORTS)),
  });
  return withRefinement(shape, (spec) => ({ ...spec, label: spec.label || spec.id }));
}

export function routingRule(): Schema<RoutingRule> {
  const ids = lenientOptional(withRefinement(lenientArray(text), (list) => (list.length > 0 ? list : undefined)));
  const shape = z.object({
    id: text,
    description: lenientOptional(anyText),
    taskClass: z.optional(withMetadata(z.enum(TASK_CLASSES), { code: 'routing-task-class' })),
    tier: lenientOptional(z.enum(TIERS)),
    preferProviderIds: ids,
    preferModelIds: ids,
    avoidModelIds: ids,
  });
  return withRefinement(shape, (rule, cursor, input) => {
    const isMisspeltTaskClass = (key: string) =>
      key !== 'taskClass' && findClosestMatch(key, ['taskClass']) !== undefined;
    if (rule.taskClass !== undefined || !Object.keys(input as object).some(isMisspeltTaskClass)) return rule;
    return cursor
      .withCode('routing-task-class')
      .reject('misspells "taskClass", and would apply to every task class', 'Name one class under "taskClass".');
  });
}
