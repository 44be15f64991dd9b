import type { Problem } from '@dev3d/core';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import { DEFAULT_LIMITS, type Limits } from '@dev3d/guest/protocol/limits';

/** Returns the problem for the untrusted `limit` name that a plugin reported, or none if there is no such limit. */
export function parseExceededLimit(pluginId: string, limit: unknown): Problem[] {
  if (typeof limit !== 'string' || !Object.hasOwn(DEFAULT_LIMITS, limit)) return [];
  return [createLimitProblem(`${pluginId} exceeded the limit ${limit}.`, limit as keyof Limits, pluginId)];
}
