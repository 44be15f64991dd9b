import type { TextRange } from './pattern-index.js';
import { isWordLike } from './secret-patterns.js';
import { CONTEXT_LENGTH } from './word-index.js';

export const MASK = '[secret]';

/** A shorter prefix of a secret at the end of a message is more likely ordinary text. */
const MIN_PREFIX_LENGTH = 8;

export interface SecretMatcher {
  readonly isEmpty: boolean;
  /** Returns the secrets that start at `from` or later, in ascending order of `start`. */
  findMatches: (text: string, from: number) => TextRange[];
  /** Returns the first offset from `from` where more text could complete a secret, or `text.length`. */
  findPartialMatch: (text: string, from: number) => number;
}

/** Returns `text` from `from` to `to`, with one `MASK` for each run of overlapping `ranges` that starts in that span. */
export function replaceRanges(text: string, ranges: TextRange[], from = 0, to = text.length): string {
  let output = '';
  let index = from;
  for (const { start, end } of ranges) {
    if (start >= to) break;
    if (start >= index) output += text.slice(index, start) + MASK;
    index = Math.max(index, end);
  }
  return output + text.slice(index, to);
}

/** Redacts text that arrives in chunks. The concatenated output does not depend on the chunk boundaries. */
export class RedactionStream {
  /** Text that was already returned, as context, and then the pending text from `#pendingStart`. */
  #buffer = '';
  #pendingStart = 0;
  /** Where the last returned `MASK` ends in the buffer. A secret that overlaps it needs no second one. */
  #maskEnd = 0;

  constructor(private readonly matcher: SecretMatcher) {}

  /** Returns the redacted text so far, without a suffix that could be the start of a secret. */
  push(chunk: string): string {
    if (this.matcher.isEmpty && this.#buffer === '') return chunk;
    this.#buffer += chunk;
    return this.#release(this.matcher.findPartialMatch(this.#buffer, this.#pendingStart));
  }

  /** Returns the pending suffix, at the end of the text. */
  flush(): string {
    return this.#release(this.#buffer.length);
  }

  #release(to: number): string {
    const ranges = this.matcher.findMatches(this.#buffer, this.#pendingStart).filter(({ start }) => start < to);
    const output = replaceRanges(this.#buffer, ranges, Math.max(this.#pendingStart, this.#maskEnd), to);
    const discardedLength = Math.max(0, to - CONTEXT_LENGTH);
    this.#maskEnd = ranges.reduce((maxEnd, { end }) => Math.max(maxEnd, end), this.#maskEnd) - discardedLength;
    this.#buffer = this.#buffer.slice(discardedLength);
    this.#pendingStart = to - discardedLength;
    return output;
  }
}

/**
 * Returns a function that redacts consecutive messages, such as log lines, which may split a secret between them.
 * Nothing is delayed or moved to another message, so the first few characters of a split secret can remain.
 */
export function createMessageRedactor(matcher: SecretMatcher): (message: string) => string {
  let pendingText = '';
  return (message) => {
    if (matcher.isEmpty) return message;
    const offset = pendingText.length;
    const text = pendingText + message;
    const partialStart = matcher.findPartialMatch(text, 0);
    pendingText = text.slice(partialStart);
    const splitRanges = offset === 0 ? [] : matcher.findMatches(text, 0).filter(({ start }) => start < offset);
    if (pendingText.length >= MIN_PREFIX_LENGTH && !isWordLike(pendingText))
      splitRanges.push({ start: partialStart, end: text.length });
    const ranges = splitRanges
      .filter(({ end }) => end > offset)
      .map(({ start, end }) => ({ start: Math.max(0, start - offset), end: end - offset }))
      .concat(matcher.findMatches(message, 0));
    return replaceRanges(
      message,
      ranges.sort((left, right) => left.start - right.start),
    );
  };
}
