import { isUtf8 } from 'node:buffer';
import { isMap, isScalar, Lexer, type Document, type LineCounter } from 'yaml';
import { readLenientHeader } from './lenient-header.js';
import { parseYaml } from './yaml-document.js';

const MAX_HEADER_LENGTH = 65_536;
/** YAML parsing time is quadratic in the number of keys and aliases, and real front matter is a few lines. */
const MAX_HEADER_TOKENS = 4_096;

export interface MarkdownFile {
  /** Undefined where the file has no front matter. */
  header: Record<string, unknown> | undefined;
  body: string;
  truncatedValues: TruncatedValue[];
  /** Present if `header` was read leniently, because it is not valid YAML. */
  syntaxError?: InvalidFileError;
}

/** A front-matter value that ends at an unquoted `#`, which YAML reads as the start of a comment. */
export interface TruncatedValue {
  key: string;
  comment: string;
  /** The position of the `#` in the file. */
  position: { line: number; column: number };
}

/** The reason that a resource file is invalid, with its fix and position. */
export class InvalidFileError extends Error {
  constructor(
    override readonly cause: string,
    readonly mend: string,
    readonly position = { line: 1, column: 1 },
  ) {
    super(cause);
  }
}

function findTruncatedValues({ contents }: Document.Parsed, yaml: string, lines: LineCounter): TruncatedValue[] {
  return (isMap(contents) ? contents.items : []).flatMap(({ key, value }) => {
    if (!isScalar(value) || value.type !== 'PLAIN') return [];
    const [, valueEnd] = value.range;
    // An indented line continues a value, so a `#` at its start truncates the value too.
    const [, whitespace = '', comment] = /^([ \t]*(?:\n[ \t]+)?)(#.*)/.exec(yaml.slice(valueEnd)) ?? [];
    if (comment === undefined) return [];
    const { line, col } = lines.linePos(valueEnd + whitespace.length);
    return { key: String(key), comment, position: { line: line + 1, column: col } };
  });
}

function readHeader(yaml: string): Omit<MarkdownFile, 'body'> {
  if (yaml.length > MAX_HEADER_LENGTH) {
    throw new InvalidFileError(`Its front matter is longer than ${MAX_HEADER_LENGTH} characters.`, 'Shorten it.');
  }
  if ([...new Lexer().lex(yaml)].length > MAX_HEADER_TOKENS)
    throw new InvalidFileError(`Its front matter has more than ${MAX_HEADER_TOKENS} YAML tokens.`, 'Shorten it.');
  const { document, lineCounter, error } = parseYaml(yaml);
  if (error) {
    const { line = 0, col = 1 } = error.linePos?.[0] ?? {};
    const cause = `Its front matter is not YAML: ${error.message.replace(/ at line \d+.*/s, '')}.`;
    const fix = 'Put a value that contains ": " or starts with a symbol in quotes.';
    const syntaxError = new InvalidFileError(cause, fix, { line: line + 1, column: col });
    const lenientHeader = readLenientHeader(yaml);
    if (Object.keys(lenientHeader).length === 0) throw syntaxError;
    return { header: lenientHeader, truncatedValues: [], syntaxError };
  }
  const header: unknown = document.toJS() ?? {};
  if (typeof header === 'object' && !Array.isArray(header)) {
    return {
      header: header as Record<string, unknown>,
      truncatedValues: findTruncatedValues(document, yaml, lineCounter),
    };
  }
  throw new InvalidFileError('Its front matter has no keys.', 'Write a line such as "name: value" for each.');
}

/** Splits a file into YAML front matter and Markdown. A byte order mark and CRLF make no difference. */
export function readMarkdown(bytes: Uint8Array): MarkdownFile {
  // UTF-16 without a byte order mark is valid UTF-8, with a NUL beside each letter.
  if (!isUtf8(bytes) || bytes.subarray(0, 2).includes(0))
    throw new InvalidFileError('It is not UTF-8.', 'Save it as UTF-8.');
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n').trimStart();
  const opening = /^---[ \t]*\n/.exec(text);
  if (!opening) return { header: undefined, body: text.trim(), truncatedValues: [] };
  const rest = text.slice(opening[0].length);
  const closing = /(?<=^|\n)---[ \t]*(?:\n|$)/.exec(rest);
  if (!closing) throw new InvalidFileError('Its front matter never ends.', 'Close it with a line of "---".');
  return {
    ...readHeader(rest.slice(0, closing.index)),
    body: rest.slice(closing.index + closing[0].length).trim(),
  };
}
