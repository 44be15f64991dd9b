import { expect, it } from 'vitest';
import { formatSuggestion, findClosestMatch } from './suggestions.js';

it.each([
  ['smal', 'small'],
  ['smalll', 'small'],
  ['nanu', 'nano'],
  ['mxa', 'max'],
  ['STRONG', 'strong'],
  ['stnadart', 'standard'],
  ['huge', undefined],
  ['', undefined],
])('matches %j to %j', (input, expected) => {
  expect(findClosestMatch(input, ['nano', 'small', 'standard', 'strong', 'max'])).toBe(expected);
});

it('prefers the closest word, then the first', () => {
  expect(findClosestMatch('providr', ['providers', 'provider', 'provide'])).toBe('provider');
});

it('compares very long words', () => {
  const long = 'x'.repeat(1_000_000);
  expect(findClosestMatch(`a${long}b`, [`c${long}d`])).toHaveLength(1_000_002);
});

it('suggests a word only when it is close', () => {
  expect(formatSuggestion('tool', ['tools'])).toBe(' Did you mean "tools"?');
  expect(formatSuggestion('root', ['tools'])).toBe('');
});
