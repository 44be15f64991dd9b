import type { Pipeline } from '@dev3d/core';
import { STAGE_KINDS, STAGE_MODES } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { anyText, lenientOptional, boolean, text, integer } from '../../schema/fields.js';
import { withRefinement, type Schema } from '../../schema/metadata.js';

/** A malformed stage drops the whole pipeline, which could otherwise skip a review and still report success. */
export function pipeline(): Schema<Pipeline> {
  const optionalCount = lenientOptional(integer(1));
  const optionalText = lenientOptional(anyText);
  const stage = z.object({
    kind: z.enum(STAGE_KINDS),
    name: optionalText,
    roleIds: z.array(text),
    mode: z._default(z.enum(STAGE_MODES), 'single'),
    rounds: optionalCount,
    maxIterations: optionalCount,
    instruction: optionalText,
    produces: optionalText,
    optional: lenientOptional(boolean),
    whenTags: z.optional(z.array(text)),
  });
  return z.object({
    id: text,
    name: text,
    description: optionalText,
    stages: z.array(withRefinement(stage, (spec) => ({ ...spec, name: spec.name || spec.kind }))),
  });
}
