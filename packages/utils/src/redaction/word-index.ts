import { isCredentialName } from './credentials.js';
import type { TextRange } from './pattern-index.js';
import { PrefixTree } from './prefix-tree.js';

/** How many preceding characters determine whether an offset is a credential position. */
export const CONTEXT_LENGTH = 128;

const VALUE_DELIMITER = /[:=/"' \t]/g;
const URL_USERINFO = /:\/\/(?:[^\s/:@]*:)?$/;
const BEARER_SCHEME = /\bBearer +$/;
const ASSIGNMENT = /(?<![\w-])([\w-]+)(?:\\*["'])?[ \t]*(?:=>?|:)[ \t]*(?:\\*["'])?(?:(?:basic|bearer|token) +)?$/i;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** Returns the kind of credential position that `start` is in `text`, if it is one. */
function getCredentialPosition(text: string, start: number): 'userinfo' | 'value' | undefined {
  const context = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  if (URL_USERINFO.test(context)) return 'userinfo';
  const name = ASSIGNMENT.exec(context)?.[1];
  return (name !== undefined && isCredentialName(name)) || BEARER_SCHEME.test(context) ? 'value' : undefined;
}

function* listValueStarts(text: string, from: number): Iterable<number> {
  const offset = Math.max(0, from - 1);
  for (const { index } of text.slice(offset).matchAll(VALUE_DELIMITER)) yield offset + index + 1;
}

/** Finds word-like secrets, which match only in URL userinfo or as the value of a credential's name. */
export class WordIndex {
  readonly #tree = new PrefixTree();

  add(word: string): void {
    this.#tree.add(word);
  }

  remove(word: string): void {
    this.#tree.remove(word);
  }

  has(word: string): boolean {
    return this.#tree.findMatchEnd(word, 0) === word.length;
  }

  findMatches(text: string, from: number): TextRange[] {
    const matches: TextRange[] = [];
    if (this.#tree.isEmpty) return matches;
    for (const start of listValueStarts(text, from)) {
      const end = this.#tree.findMatchEnd(text, start, (index) => {
        const next = text.charAt(index);
        if (WORD_CHARACTER.test(next)) return false;
        const position = getCredentialPosition(text, start);
        return position === 'value' || (position === 'userinfo' && next === '@');
      });
      if (end !== -1) matches.push({ start, end });
    }
    return matches;
  }

  /** Returns the first offset from `from` where a match depends on text that follows, or `text.length`. */
  findPartialMatch(text: string, from: number): number {
    if (this.#tree.isEmpty) return text.length;
    for (const start of listValueStarts(text, from)) {
      const isCandidate =
        this.#tree.isProperPrefix(text, start) || this.#tree.findMatchEnd(text, start) === text.length;
      if (isCandidate && getCredentialPosition(text, start)) return start;
    }
    return text.length;
  }
}
