import { parseExactJson } from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import { MB } from '@dev3d/utils/bytes';
import * as z from 'zod';
import { readRequestBytes } from '../request-body.js';
import { ServerError } from './errors.js';
import type { FieldProblem } from './response-types.js';

const MAX_PROBLEMS = 20;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Parses the body as JSON regardless of its content type. An empty body is `{}`. */
export async function readBody(request: Request, maxBytes: number, exactNumbers = false): Promise<unknown> {
  try {
    const bytes = await readRequestBytes(request, maxBytes);
    if (!bytes) throw new ServerError('too-large', `The body is larger than this route's ${maxBytes / MB} MB.`);
    const parse = exactNumbers ? parseExactJson : JSON.parse;
    return parse(utf8.decode(bytes) || '{}');
  } catch (error) {
    if (error instanceof ServerError) throw error;
    throw new ServerError('invalid-request', `The body is not JSON in UTF-8: ${(error as Error).message}.`);
  }
}

function toFieldProblems(issue: z.core.$ZodIssue, knownKeys: string[]): FieldProblem[] {
  const field = (...last: string[]): string => [...issue.path.map(String), ...last].join('.');
  if (issue.code !== 'unrecognized_keys') return [{ field: field(), message: `${issue.message}.` }];
  const isTopLevel = issue.path.length === 0;
  return issue.keys.slice(0, MAX_PROBLEMS).map((key) => {
    const hint = isTopLevel ? formatSuggestion(key, knownKeys) || ` Use: ${knownKeys.join(', ')}.` : '';
    return { field: field(key), message: `There is no such field.${hint}` };
  });
}

/** Parses `value` with `schema`, or throws an `invalid-request` error that names each invalid field. */
export function parseInput<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const knownKeys = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const fields = error.issues.slice(0, MAX_PROBLEMS).flatMap((issue) => toFieldProblems(issue, knownKeys));
  const text = fields.map(({ field, message }) => `${field || 'The body'}: ${message}`).join(' ');
  throw new ServerError('invalid-request', text, fields);
}
