import { isRawNumber, parseExactJson } from '@dev3d/core';
import { isRecord } from '../type-guards.js';
import { isCredentialName } from './credentials.js';
import { PatternIndex, type TextRange } from './pattern-index.js';
import { createMessageRedactor, MASK, RedactionStream, replaceRanges } from './redaction-stream.js';
import { deriveSecretPatterns } from './secret-patterns.js';
import { WordIndex } from './word-index.js';

const isImage = (value: unknown): value is { mimeType: string; data: string } =>
  isRecord(value) &&
  typeof value.data === 'string' &&
  typeof value.mimeType === 'string' &&
  /^image\//i.test(value.mimeType);

/**
 * Replaces a set of secrets with `[secret]`, also where they are escaped or encoded. Its speed does not depend on the
 * number of secrets.
 *
 * @example
 * const redactor = new Redactor([token]);
 * console.log(redactor.redact(`Authorization: Basic ${btoa(`api:${token}`)}`));
 */
export class Redactor {
  readonly #referenceCounts = new Map<string, number>();
  readonly #patterns = new PatternIndex();
  readonly #words = new WordIndex();

  constructor(secrets: Iterable<string> = []) {
    for (const secret of secrets) this.add(secret);
  }

  get isEmpty(): boolean {
    return this.#referenceCounts.size === 0;
  }

  has(secret: string): boolean {
    return this.#referenceCounts.has(secret);
  }

  /** Redacts `secret` until it has been removed as many times as it was added. */
  add(secret: string): void {
    const count = this.#referenceCounts.get(secret) ?? 0;
    this.#referenceCounts.set(secret, count + 1);
    if (count === 0) this.#updateIndexes('add', secret);
  }

  remove(secret: string): void {
    const count = this.#referenceCounts.get(secret) ?? 0;
    if (count > 1) this.#referenceCounts.set(secret, count - 1);
    else if (this.#referenceCounts.delete(secret)) this.#updateIndexes('remove', secret);
  }

  readonly redact = (text: string): string => (this.isEmpty ? text : replaceRanges(text, this.findMatches(text, 0)));

  /**
   * Serializes `value` as JSON with its values redacted and its keys unchanged. A secret that also occurs in `source`
   * is kept, because `value` only forwards it.
   */
  readonly stringify = (value: unknown, source?: unknown): string => {
    if (this.isEmpty) return JSON.stringify(value);
    const forwarded = new Set<string>();
    if (source !== undefined) this.#serialize(source, (secret) => !forwarded.add(secret));
    return this.#serialize(value, (secret) => !forwarded.has(secret));
  };

  /** Returns a deep copy of the JSON data in `value`, redacted as by `stringify`. */
  readonly redactValue = <Value>(value: Value, source?: unknown): Value =>
    (parseExactJson(this.stringify([value], source)) as [Value])[0];

  /**
   * Returns `text` from `start` to `end`, unredacted. It omits a secret that either offset would split, because the
   * remaining part could not be redacted later.
   */
  slice(text: string, start: number, end = text.length): string {
    if (this.isEmpty || (start === 0 && end >= text.length)) return text.slice(start, end);
    const matches = this.findMatches(text, 0);
    const isSplit = (match: TextRange, offset: number): boolean => match.start < offset && offset < match.end;
    // In these orders, an offset that moves into an overlapping secret moves again.
    const from = matches.reduce((offset, match) => (isSplit(match, offset) ? match.end : offset), start);
    const to = matches.reduceRight((offset, match) => (isSplit(match, offset) ? match.start : offset), end);
    return text.slice(from, to);
  }

  /** For chunks of one text, such as a model's deltas. */
  createStream(): RedactionStream {
    return new RedactionStream(this);
  }

  /** For consecutive messages that are displayed separately, such as log lines. */
  createMessageRedactor(): (message: string) => string {
    return createMessageRedactor(this);
  }

  /** Returns the secrets in `text` that start at `from` or later, in ascending order of `start`. */
  findMatches(text: string, from: number): TextRange[] {
    const matches = this.#patterns.findMatches(text, from);
    const words = this.#words.findMatches(text, from);
    return words.length === 0 ? matches : matches.concat(words).sort((left, right) => left.start - right.start);
  }

  /** Returns the first offset from `from` where more text could complete a secret, or `text.length`. */
  findPartialMatch(text: string, from: number): number {
    return Math.min(this.#patterns.findPartialMatch(text, from), this.#words.findPartialMatch(text, from));
  }

  #updateIndexes(operation: 'add' | 'remove', secret: string): void {
    const { patterns, words } = deriveSecretPatterns(secret);
    for (const pattern of patterns) this.#patterns[operation](pattern);
    for (const word of words) this.#words[operation](word);
  }

  #serialize(root: unknown, shouldRedact: (secret: string) => boolean): string {
    const redactText = (text: string): string =>
      replaceRanges(
        text,
        this.findMatches(text, 0).filter(({ start, end }) => shouldRedact(text.slice(start, end))),
      );
    const redactImage = ({ mimeType, data }: { mimeType: string; data: string }): string => {
      if (!/^image\/svg\+xml\b/i.test(mimeType)) return data;
      const markup = Buffer.from(data, 'base64').toString('latin1');
      const redacted = redactText(markup);
      return redacted === markup ? data : Buffer.from(redacted, 'latin1').toString('base64');
    };
    const redactProperty = (holder: unknown, key: string, value: unknown): unknown => {
      if (typeof value === 'string') {
        // A mask inside base64 would make the image undecodable.
        if (key === 'data' && isImage(holder)) return redactImage(holder);
        // A property that is named just `key` is usually an identifier.
        const isCredential = key !== 'key' && this.#words.has(value) && isCredentialName(key);
        return isCredential && shouldRedact(value) ? MASK : redactText(value);
      }
      const digits = typeof value === 'number' ? String(value) : isRawNumber(value) ? value.rawJSON : undefined;
      return digits !== undefined && redactText(digits) === MASK ? MASK : value;
    };
    return JSON.stringify(root, function (this: unknown, key, value: unknown) {
      return redactProperty(this, key, value);
    });
  }
}

/** @deprecated Use `Redactor` and its `redact`. */
export class Masker extends Redactor {
  readonly mask = this.redact;
}
