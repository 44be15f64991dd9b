import type { styleText } from 'node:util';
import { eastAsianWidth } from 'get-east-asian-width';

export type Style = Parameters<typeof styleText>[0];

/** Style is separate from the text, so that all text is escaped as it is printed: newlines too, unless `multiline`. */
export type Span = string | { text: string; style: Style; multiline?: true };
export type Line = Span | Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });

export const toSpans = (line: Line): Span[] => (Array.isArray(line) ? line : [line]);

export const toPlainText = (span: Span): string => (typeof span === 'string' ? span : span.text);

/** Control characters and bidirectional overrides, except tabs and line endings. */
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]|\r(?!\n)/g;

const escapeCharacter = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Escapes terminal control characters as `\u001b`. Inside a JSON string, the parsed value is unchanged. */
export function escapeControlCharacters(text: string): string {
  return text.replace(CONTROL_CHARACTERS, escapeCharacter);
}

/** Escapes control characters, and also the line terminators and directional marks that multiline text may contain. */
export function escapeSingleLine(text: string): string {
  return escapeControlCharacters(text).replace(/[\r\n\p{Bidi_Control}]/gu, escapeCharacter);
}

/** The GitHub Actions runner executes `::` after any indentation, and `##[` anywhere in a line. */
export function escapeWorkflowCommands(text: string): string {
  if (process.env.GITHUB_ACTIONS !== 'true') return text;
  return text.replace(/^[^\S\n]*::|##\[/gm, (marker) => marker.slice(0, -1) + escapeCharacter(marker.slice(-1)));
}

/** Text that keeps its newlines. Use it for the CLI's own text, and for a result that is a command's whole output. */
export function allowNewlines(text: string): Span {
  return { text, style: [], multiline: true };
}

/** Collapses `text` to one line, so that it cannot forge a table row or a CLI message. */
export function toSingleLine(text: string): string {
  return escapeSingleLine(text.replace(/[\t\r\n]+/g, ' '));
}

/** Indents every line of `text` after the first. */
export function indentContinuation(text: string, indent: string): Span {
  return allowNewlines(text.trimEnd().replaceAll('\n', `\n${indent}`));
}

/** Returns the number of terminal columns that `text` occupies. */
export function getDisplayWidth(text: string): number {
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    if (code < 0x300) width += 1;
    else if (!/\p{Mark}|\p{Cf}/u.test(character)) width += eastAsianWidth(code);
  }
  return width;
}

export const pluralize = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
