import { stripVTControlCharacters } from 'node:util';
import type { TerminalTraits } from '@dev3d/core';

// eslint-disable-next-line no-control-regex -- the only permitted escape sequence
const COLOR_ESCAPE = /(\x1b\[[\d;:]{0,40}m)/;
const RESET_ESCAPE = '\x1b[0m';
const WIDE_CHARACTER =
  /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff01-\uff60]/u;
const MAX_LINE_LENGTH = 8_192;

function getCharacterWidth(character: string): number {
  if (/\p{M}/u.test(character)) return 0;
  return WIDE_CHARACTER.test(character) ? 2 : 1;
}

function sanitizeLine(line: string, { color, unicode, columns }: TerminalTraits): string {
  let sanitized = '';
  let width = 0;
  let needsReset = false;
  for (const [index, segment] of line.slice(0, MAX_LINE_LENGTH).split(COLOR_ESCAPE).entries()) {
    // `split` puts the captured escape sequences at the odd indexes.
    if (index % 2 === 1) {
      if (color && width < columns) {
        sanitized += segment;
        needsReset = segment !== RESET_ESCAPE;
      }
      continue;
    }
    const printable = stripVTControlCharacters(segment).replaceAll('\t', ' ').replace(/\p{C}/gu, '');
    for (const character of unicode ? printable : printable.replace(/\P{ASCII}/gu, '?')) {
      width += getCharacterWidth(character);
      if (width <= columns) sanitized += character;
    }
  }
  return needsReset ? sanitized + RESET_ESCAPE : sanitized;
}

/** Removes every escape sequence except colors from a plugin's output, and truncates it to `maxLines` and the terminal's width. */
export function parseTerminalLines(output: string[], maxLines: number, terminal: TerminalTraits): string[] {
  const lines = output.slice(0, maxLines).flatMap((text) => text.split('\n', maxLines));
  return lines.slice(0, maxLines).map((line) => sanitizeLine(line, terminal));
}
