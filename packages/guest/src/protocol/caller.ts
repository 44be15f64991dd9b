import type { ToolCaller } from '@dev3d/core';

const CALLER_FIELDS = ['userId', 'sessionId', 'runId', 'roleId'] as const satisfies (keyof ToolCaller)[];

/** Copies the declared fields only, because an application may pass a larger object, such as a session with its token. */
export function pickCallerFields(caller: ToolCaller): ToolCaller {
  const picked: ToolCaller = {};
  for (const field of CALLER_FIELDS) {
    const value = caller[field];
    if (value !== undefined) picked[field] = value;
  }
  return picked;
}
