/** Whether at most `maxEdits` insertions, deletions, substitutions and transpositions can turn `a` into `b`. */
function isWithinEditDistance(maxEdits: number, a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > maxEdits) return false;
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  if (index === a.length || index === b.length) return true;
  if (maxEdits === 0) return false;
  const matchesAfterSkipping = (skipA: number, skipB: number) =>
    isWithinEditDistance(maxEdits - 1, a.slice(index + skipA), b.slice(index + skipB));
  const isTransposition = a[index] === b[index + 1] && a[index + 1] === b[index];
  return (
    matchesAfterSkipping(1, 1) ||
    matchesAfterSkipping(1, 0) ||
    matchesAfterSkipping(0, 1) ||
    (isTransposition && matchesAfterSkipping(2, 2))
  );
}

/** Returns the word of `knownWords` that `input` most likely misspells, ignoring case. */
export function findClosestMatch(input: string, knownWords: Iterable<string>): string | undefined {
  const maxDistance = Math.min(3, Math.max(1, Math.floor(input.length / 3)));
  const candidates = [...knownWords].filter((word) => Math.abs(word.length - input.length) <= maxDistance);
  const lowerCaseInput = input.toLowerCase();
  for (let maxEdits = 0; maxEdits <= maxDistance; maxEdits++) {
    const match = candidates.find((word) => isWithinEditDistance(maxEdits, lowerCaseInput, word.toLowerCase()));
    if (match !== undefined) return match;
  }
  return undefined;
}

/** ` Did you mean "word"?`, to end a message with, or nothing when no known word is close. */
export function formatSuggestion(input: string, knownWords: Iterable<string>): string {
  const word = findClosestMatch(input, knownWords);
  return word === undefined ? '' : ` Did you mean "${word}"?`;
}
