import { InvalidArgumentError } from '@commander-js/extra-typings';
import { formatSuggestion } from '@dev3d/core/internal';

export function createChoiceParser<const Choice extends string>(choices: readonly Choice[]) {
  return (text: string): Choice => {
    const choice = choices.find((candidate) => candidate === text.trim());
    if (choice) return choice;
    throw new InvalidArgumentError(`Choose from: ${choices.join(', ')}.${formatSuggestion(text, choices)}`);
  };
}

/** Creates the parser of an option that accepts repetition and comma-separated values. */
export function createListParser<Value>(parse: (text: string) => Value) {
  return (text: string, previous: Value[] | undefined): Value[] => [...(previous ?? []), ...text.split(',').map(parse)];
}

function createNumberParser(isValid: (value: number) => boolean, expected: string) {
  return (text: string): number => {
    if (/^(?:\d+\.?\d*|\.\d+)$/.test(text) && isValid(Number(text))) return Number(text);
    throw new InvalidArgumentError(`Expected ${expected}.`);
  };
}

export const parsePositiveInteger = createNumberParser(
  (value) => Number.isSafeInteger(value) && value > 0,
  'an integer > 0',
);
export const parseUsd = createNumberParser(Number.isFinite, 'US dollars as a plain number, such as 0.50');
export const parseFraction = createNumberParser((value) => value <= 1, 'a number from 0 to 1');
