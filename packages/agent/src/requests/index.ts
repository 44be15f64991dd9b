// A subpath of its own, so that a server can describe these without loading the agent.
import { TASK_CLASSES } from '@dev3d/core/internal';
import * as z from 'zod';

/** What `agent.route` accepts. */
export const routeRequestSchema = z.strictObject({
  taskClass: z.enum(TASK_CLASSES),
  roleId: z.string().optional(),
  needs: z
    .strictObject({ tools: z.boolean(), vision: z.boolean(), contextTokens: z.int().nonnegative() })
    .partial()
    .optional(),
  complexity: z.number().min(0).max(1).optional(),
});
