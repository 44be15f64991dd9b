import { stem } from 'porter2';
import { GENERIC_WORDS, RELATED_WORDS, STOP_WORDS } from './word-lists.js';

/** Scripts without spaces are indexed by pairs of characters. */
const UNSPACED_SCRIPTS = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}ー`;
const TOKEN_PATTERN = new RegExp(
  `(?<unspaced>[${UNSPACED_SCRIPTS}]+)|[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED_SCRIPTS}]]+`,
  'gv',
);
const CASE_BOUNDARY = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const MAX_WORD_LENGTH = 64;
const MAX_CACHED_STEMS = 100_000;

const splitWords = (text: string): string[] => text.trim().split(/\s+/);

const stopWords = new Set(splitWords(STOP_WORDS));
const genericTerms = new Set(splitWords(GENERIC_WORDS).map(stem));
const topicsByTerm = new Map<string, string[]>();
for (const line of RELATED_WORDS.trim().split('\n')) {
  const terms = new Set(splitWords(line).map(stem));
  // No word contains "#", so a topic is never confused with one.
  for (const term of terms) topicsByTerm.getOrInsert(term, []).push(`#${line.trim().split(' ', 1).join()}`);
}
const stems = new Map<string, string>();

export const isGenericTerm = (term: string): boolean => genericTerms.has(term);

/** Returns one term for each line of related words that contains `term`. */
export const listTopics = (term: string): string[] => topicsByTerm.get(term) ?? [];

function toTerm(word: string): string {
  if (stems.size >= MAX_CACHED_STEMS) stems.clear();
  return stems.getOrInsertComputed(word, () => stem(word.normalize('NFKD').replace(/[\u0300-\u036f]/g, '')));
}

function listCharacterPairs(text: string): string[] {
  const characters = Array.from(text);
  return characters.length === 1 ? characters : characters.slice(1).map((next, index) => `${characters[index]}${next}`);
}

/** Returns the stems of the words in `text`. A camel-case word also yields its parts, so `GitHub` matches `github`. */
export function extractTerms(text: string): string[] {
  const terms: string[] = [];
  for (const { 0: token, groups } of text.matchAll(TOKEN_PATTERN)) {
    if (groups?.unspaced !== undefined) terms.push(...listCharacterPairs(token));
    else if (token.length <= MAX_WORD_LENGTH) {
      const parts = token.split(CASE_BOUNDARY);
      for (const part of parts.length > 1 ? [token, ...parts] : parts) {
        const word = part.toLowerCase();
        if (!stopWords.has(word)) terms.push(toTerm(word));
      }
    }
  }
  return terms;
}
