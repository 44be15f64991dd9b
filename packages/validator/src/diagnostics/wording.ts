import { formatSuggestion } from '@dev3d/core/internal';

const MAX_QUOTED_LENGTH = 80;
/** A plugin can declare any number of choices, and only so many are listed or searched. */
const MAX_CHOICES = 24;

/** Truncates `text` to `length` with an ellipsis, without splitting a surrogate pair. */
export function truncateText(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Escapes what a terminal would interpret or hide: control characters, direction marks and zero-width characters. */
export function escapeNonPrintable(text: string): string {
  return text.replace(
    /[^ -~\u00a1-\u200a\u2010-\u2027\u202f-\u205f\u2070-\ufefe\uff00-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Formats an untrusted value for a message: truncated, escaped and on one line. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return escapeNonPrintable(JSON.stringify(truncateText(value, MAX_QUOTED_LENGTH)));
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return String(value);
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' ? 'an object' : `of type ${typeof value}`;
}

/** Returns a "Did you mean" hint if `input` is a likely misspelling of one of `choices`. */
export function suggestValue(input: unknown, choices: readonly string[]): string | undefined {
  if (typeof input !== 'string' || input.length > MAX_QUOTED_LENGTH) return undefined;
  return escapeNonPrintable(formatSuggestion(input, choices.slice(0, MAX_CHOICES)).trim()) || undefined;
}

export function formatChoices(choices: readonly string[]): string {
  const listed = choices.slice(0, MAX_CHOICES).map(quote).join(', ');
  return `one of ${listed}${choices.length > MAX_CHOICES ? ', …' : ''}`;
}
