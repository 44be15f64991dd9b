import { formatSuggestion } from '@dev3d/core/internal';
import type * as z from 'zod';
import { AgentError, type AgentErrorCode } from './errors.js';

export function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return `${path.length > 0 ? `${path.map(String).join('.')}: ` : ''}${message}.`;
}

/** Parses `value`, or throws an `invalid-request` error that names each invalid field. */
export function parseOrThrow<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  throw new AgentError('invalid-request', error.issues.map(describeIssue).join(' '));
}

/** The one contribution that is called `name`, or `<plugin id>:<name>` where two plugins use the name. */
export function resolveUniqueName<Entry extends { pluginId: string }>(
  entries: Entry[],
  getName: (entry: Entry) => string,
  name: string,
  { code, noun }: { code: AgentErrorCode; noun: string },
): Entry {
  const getQualifiedName = (entry: Entry): string => `${entry.pluginId}:${getName(entry)}`;
  const matches = entries.filter((entry) => getName(entry) === name || getQualifiedName(entry) === name);
  if (matches.length > 1) {
    throw new AgentError(
      code,
      `"${name}" names more than one ${noun}. Choose from: ${matches.map(getQualifiedName).join(', ')}.`,
    );
  }
  if (matches[0]) return matches[0];
  const names = entries.map(getName);
  const availableNames =
    names.length > 0 ? ` There are: ${names.slice(0, 20).join(', ')}.` : ' No loaded plugin offers one.';
  throw new AgentError(code, `There is no ${noun} "${name}".${formatSuggestion(name, names) || availableNames}`);
}
