import { createContext, Script } from 'node:vm';
import type { CommandHook } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';
import type { HookEvent } from './hook-events.js';

const MATCH_TIMEOUT_MS = 1_000;

const COMMAND_SEPARATORS = ';&|(\n';

const matchScript = new Script('match()');
let matchContext: object | undefined;

/** A plugin wrote the patterns, so `match` has a timeout, which interrupts a regular expression too. */
function matchWithTimeout(match: () => boolean): boolean {
  matchContext ??= createContext();
  return matchScript.runInContext(Object.assign(matchContext, { match }), { timeout: MATCH_TIMEOUT_MS }) === true;
}

function* findCommandOffsets(commandLine: string): Generator<number> {
  yield 0;
  let followsSeparator = false;
  for (let offset = 0; offset < commandLine.length; offset++) {
    const character = commandLine.charAt(offset);
    followsSeparator = COMMAND_SEPARATORS.includes(character) || (followsSeparator && character.trim() === '');
    if (followsSeparator) yield offset + 1;
  }
}

function* findSegmentOffsets(path: string): Generator<number> {
  yield 0;
  for (const { index } of path.matchAll(/\//g)) yield index + 1;
}

/**
 * Whether `text`, from one of `startOffsets` to its end, is `literals` with any text between them. The earliest
 * occurrence of each literal leaves the most text for the next, so there is no backtracking.
 */
function matchesLiterals([first = '', ...literals]: string[], text: string, startOffsets: Generator<number>): boolean {
  const last = literals.pop();
  if (last === undefined)
    return text.endsWith(first) && startOffsets.some((start) => start === text.length - first.length);
  const startOffset = startOffsets.find((start) => text.startsWith(first, start));
  if (startOffset === undefined) return false;
  let offset = startOffset + first.length;
  for (const literal of literals) {
    const index = text.indexOf(literal, offset);
    if (index === -1) return false;
    offset = index + literal.length;
  }
  return text.slice(offset).endsWith(last);
}

/** `pattern` is tested against each command of a command line, or against the end of a file path. */
function matchesToolInput(pattern: string, toolInput: unknown): boolean {
  const { command, file_path: filePath } = isRecord(toolInput) ? toolInput : {};
  const literals = pattern
    .replace(/:\*$/, '*')
    .replace(/^\.\//, '')
    .split(/\*+\/?/);
  if (typeof command === 'string') return matchesLiterals(literals, command, findCommandOffsets(command));
  // A hook whose condition cannot be evaluated runs, so that a guard is never skipped.
  if (typeof filePath !== 'string') return true;
  const path = filePath.replaceAll('\\', '/');
  return matchesLiterals(literals, path, findSegmentOffsets(path));
}

export function matchesEvent(
  { event, matcher, condition }: CommandHook,
  { name, subjects, fields }: HookEvent,
): boolean {
  if (event !== name) return false;
  const matchesSubject = (subject: string): boolean => new RegExp(matcher, 's').test(subject);
  if (subjects && matcher !== '' && !matchWithTimeout(() => subjects.some(matchesSubject))) return false;
  if (!condition) return true;
  if (!subjects?.includes(condition.tool)) return false;
  const { pattern } = condition;
  return pattern === undefined || matchWithTimeout(() => matchesToolInput(pattern, fields.tool_input));
}
