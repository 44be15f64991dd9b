import type { FieldPath, Finding } from '../diagnostics/findings.js';
import { JSON_LIMITS, TOO_DEEP } from './limits.js';
import {
  describeInvalidString,
  TRAILING_COMMA,
  describeUnexpectedToken,
  type Expectation,
  type JsonSyntaxProblem,
} from './syntax-errors.js';

export interface ScanListener {
  /** Called at the start of each value, parents first. `path` is valid only during the call. */
  onValue?(path: FieldPath, keyOffset: number, valueOffset: number): void;
  onDuplicateKey?(parent: FieldPath, key: string, offset: number): void;
  /** Called at most once: the scan stops at the first syntax error. */
  onError?(finding: Finding, offset: number): void;
}

const WHITESPACE = /[ \t\r\n]*/y;
const PLAIN_CHARACTERS = /[ !#-[\]-\uffff]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const SCALAR = /(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.])/y;

/** Scans JSON text for what `JSON.parse` does not report: offsets, duplicate keys, and the cause of a syntax error. */
export function scanJson(text: string, listener: ScanListener): void {
  const path: (string | number)[] = [];
  let offset = 0;

  function skipPattern(pattern: RegExp): boolean {
    pattern.lastIndex = offset;
    const found = pattern.test(text);
    if (found) offset = pattern.lastIndex;
    return found;
  }

  function consumeCharacter(character: string): boolean {
    skipPattern(WHITESPACE);
    const found = text[offset] === character;
    if (found) offset++;
    return found;
  }

  function reportError(problem: JsonSyntaxProblem, errorOffset = offset): false {
    listener.onError?.({ ...problem, path: [] }, errorOffset);
    return false;
  }

  const reportUnexpected = (expectation: Expectation) =>
    reportError(describeUnexpectedToken(text, offset, expectation));

  function scanRestOfString(): boolean {
    do skipPattern(PLAIN_CHARACTERS);
    while (skipPattern(ESCAPE));
    if (text[offset] !== '"') return reportError(describeInvalidString(text[offset]));
    offset++;
    return true;
  }

  function scanChild(segment: string | number, keyOffset: number): boolean {
    path.push(segment);
    const isValid = scanValue(keyOffset);
    path.pop();
    return isValid;
  }

  function scanMember(seenKeys: Set<string>): boolean {
    const start = offset;
    if (!consumeCharacter('"')) return reportUnexpected('key');
    if (!scanRestOfString()) return false;
    const key = JSON.parse(text.slice(start, offset)) as string;
    if (seenKeys.has(key)) listener.onDuplicateKey?.(path, key, start);
    seenKeys.add(key);
    return consumeCharacter(':') ? scanChild(key, start) : reportUnexpected('colon');
  }

  function scanItems(closingBracket: '}' | ']'): boolean {
    if (path.length === JSON_LIMITS.depth) return reportError(TOO_DEEP, offset - 1);
    if (consumeCharacter(closingBracket)) return true;
    const seenKeys = new Set<string>();
    for (let index = 0; ; index++) {
      const isValid = closingBracket === '}' ? scanMember(seenKeys) : scanChild(index, offset);
      if (!isValid) return false;
      if (consumeCharacter(closingBracket)) return true;
      if (!consumeCharacter(',')) return reportUnexpected(closingBracket);
      const commaOffset = offset - 1;
      if (consumeCharacter(closingBracket)) return reportError(TRAILING_COMMA, commaOffset);
    }
  }

  function scanValue(keyOffset: number): boolean {
    skipPattern(WHITESPACE);
    listener.onValue?.(path, keyOffset, offset);
    if (consumeCharacter('"')) return scanRestOfString();
    if (consumeCharacter('{')) return scanItems('}');
    if (consumeCharacter('[')) return scanItems(']');
    return skipPattern(SCALAR) || reportUnexpected('value');
  }

  if (!scanValue(0)) return;
  skipPattern(WHITESPACE);
  if (offset < text.length) reportUnexpected('end');
}
