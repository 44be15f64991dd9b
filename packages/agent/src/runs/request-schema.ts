import { TASK_CLASSES, TOOL_EFFECTS } from '@dev3d/core/internal';
import * as z from 'zod';
import { parseOrThrow } from '../validation.js';
import type { UserFilter } from './run-types.js';

const MAX_BRIEF_LENGTH = 1_000_000;

const optionalName = z.string().min(1).optional();
const userId = z
  .string()
  .min(1)
  .refine((text) => text.isWellFormed(), 'It must be well-formed Unicode');
const id = z.string().max(100);

const userFilterSchema = z.strictObject({ userId: userId.nullish() });
export const pageSchema = userFilterSchema.extend({ limit: z.int().positive().default(50), before: id.optional() });
export const runQuerySchema = pageSchema.extend({ workspacePath: optionalName });
export const watchOptionsSchema = userFilterSchema.extend({ runId: id.optional(), remoteOnly: z.boolean().optional() });

/** Ignores the index that `ids.map(runs.get)` passes. */
export const parseUserFilter = (filter: UserFilter | undefined): UserFilter['userId'] =>
  typeof filter === 'number' ? undefined : parseOrThrow(userFilterSchema, filter ?? {}).userId;

export const requestSchema = z
  .strictObject({
    brief: z.string().max(MAX_BRIEF_LENGTH),
    userId: userId.optional(),
    roleId: optionalName,
    pipelineId: optionalName,
    sessionId: optionalName,
    prompt: optionalName,
    allow: z.array(z.enum(TOOL_EFFECTS)).optional(),
    attended: z.boolean().optional(),
    readOnly: z.boolean().optional(),
    fileTools: z.boolean().optional(),
    budgetUsd: z.number().nonnegative().optional(),
    maxSteps: z.int().positive().optional(),
    model: optionalName,
    taskClass: z.enum(TASK_CLASSES).optional(),
    complexity: z.number().min(0).max(1).optional(),
    tags: z.array(z.string()).optional(),
  })
  .refine(({ brief, prompt }) => prompt !== undefined || brief.trim() !== '', {
    path: ['brief'],
    error: 'It is empty. Say what is to be done',
  })
  .refine(({ roleId, pipelineId }) => !roleId || !pipelineId, {
    path: ['roleId'],
    error: 'A pipeline names its own roles. Give only one of the two',
  });
