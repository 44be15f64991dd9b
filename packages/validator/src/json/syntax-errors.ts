import type { Finding } from '../diagnostics/findings.js';
import { quote } from '../diagnostics/wording.js';

export type JsonSyntaxProblem = Omit<Finding, 'path'>;

const createSyntaxProblem = (cause: string, fix: string): JsonSyntaxProblem => ({
  code: 'json-syntax',
  cause: `The file is not valid JSON: ${cause}.`,
  mend: fix,
});

export const TRAILING_COMMA: JsonSyntaxProblem = {
  ...createSyntaxProblem('it has a trailing comma', 'Remove the comma.'),
  code: 'json-trailing-comma',
};

export const NOT_UTF8: JsonSyntaxProblem = {
  code: 'json-encoding',
  cause: 'The file is not UTF-8 text.',
  mend: 'Save it as UTF-8, rather than UTF-16 or a code page such as Windows-1252.',
};

/** The tokens that the grammar can expect, each with the fix for any other token. */
const EXPECTATIONS = {
  value: ['a value', 'Write text in double quotes, a number, true, false, null, a list or an object.'],
  key: ['a key', 'Write the key in double quotes.'],
  colon: ['":"', 'Put a colon after the key.'],
  '}': ['"," or "}"', 'Add the missing comma or brace, or write a quote inside text as \\".'],
  ']': ['"," or "]"', 'Add the missing comma or bracket, or write a quote inside text as \\".'],
  end: ['the end of the file', 'Remove what follows the first value.'],
} as const;

export type Expectation = keyof typeof EXPECTATIONS;

/** Describes the syntax error at `offset`, where the grammar requires `expectation`. */
export function describeUnexpectedToken(text: string, offset: number, expectation: Expectation): JsonSyntaxProblem {
  const [expected, fix] = EXPECTATIONS[expectation];
  const rest = text.slice(offset, offset + 40);
  if (text.trim() === '') return createSyntaxProblem('it is empty', 'Write a JSON object in it.');
  if (rest === '')
    return createSyntaxProblem(`it ends where ${expected} should follow`, 'Close every list and object.');
  // UTF-16 without a byte order mark decodes as UTF-8 with a NUL beside each letter.
  if (rest.startsWith('\0')) return NOT_UTF8;
  if (/^(?:\/[/*]|#)/.test(rest))
    return { ...createSyntaxProblem('it has a comment', 'Remove the comment.'), code: 'json-comment' };
  if (rest.startsWith('```'))
    return createSyntaxProblem('it has a Markdown code fence', 'Remove the lines of backticks.');
  if (/^['`‘’“”„]/.test(rest))
    return createSyntaxProblem(`${rest.charAt(0)} is used as a quote`, 'Use straight double quotes (").');
  if (/^[\s\u200b]/.test(rest))
    return createSyntaxProblem(`it has the invisible character ${quote(rest[0])}`, 'Remove the invisible character.');
  return createSyntaxProblem(
    `expected ${expected} but found ${quote(/^(?:[\w.+-]+|"[^"\n]*"|.)/su.exec(rest)?.[0])}`,
    fix,
  );
}

/** Describes the syntax error in a string that `character` interrupts. */
export function describeInvalidString(character: string | undefined): JsonSyntaxProblem {
  if (character === '\\')
    return createSyntaxProblem('a backslash starts no valid escape', 'Write a backslash as \\\\.');
  if (character === undefined || character === '\n' || character === '\r') {
    return createSyntaxProblem(
      'a string is not closed on its line',
      'Add the closing quote, or write a line break as \\n.',
    );
  }
  return createSyntaxProblem(
    'a string contains a tab or another control character',
    `Write it as ${quote(character).slice(1, -1)}.`,
  );
}
