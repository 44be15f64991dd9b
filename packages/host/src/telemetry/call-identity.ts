import { randomBytes } from 'node:crypto';
import type { ToolCaller } from '@dev3d/core';
import type { Attributes } from '@opentelemetry/api';

let processPrefix: string | undefined;
let callCount = 0;

/** Returns an id that is unique across replicas. */
export function createCallId(): string {
  processPrefix ??= `call_${randomBytes(6).toString('hex')}_`;
  return processPrefix + (++callCount).toString(36);
}

export function getCallerAttributes(caller: ToolCaller | undefined): Attributes {
  return { 'user.id': caller?.userId, 'gen_ai.conversation.id': caller?.sessionId };
}
