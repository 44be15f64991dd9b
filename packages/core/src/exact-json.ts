/** A JSON number that a JavaScript number cannot represent. It is a `JSON.rawJSON` value: `JSON.stringify` writes its digits. */
export interface RawNumber {
  readonly rawJSON: string;
}

/** TypeScript 6, which builds the declarations, has no types for these members. */
interface SourceTextJson {
  parse(text: string, reviver: (key: string, value: unknown, context: { source: string }) => unknown): unknown;
  rawJSON(text: string): RawNumber;
  isRawJSON(value: unknown): value is RawNumber;
}

/** A nested number with more than 15 digits or a three-digit exponent. Every other number survives as a double. */
const LONG_NUMBER = /[:,[]\s*-?(?:[\d.]{16}|[\d.]{1,15}[eE][+-]?\d{3})/;
const LONG_NUMBER_LITERALS = new RegExp(`${LONG_NUMBER.source}[\\d.eE+-]*`, 'g');
const MAX_DOUBLE_DIGITS = 17;

const getSignificantDigits = (literal: string): string =>
  /[1-9](?:\d*[1-9])?/.exec(literal.replace(/[eE].*|\./g, ''))?.[0] ?? '';

function isRepresentable(value: number, source: string): boolean {
  if (source === String(value)) return true;
  if (!Number.isFinite(value)) return false;
  if (/^-?\d+$/.test(source)) return Number.isSafeInteger(value);
  const digits = getSignificantDigits(source);
  if (digits === getSignificantDigits(String(value))) return true;
  // Other languages print a double with up to 17 digits, such as 0.10000000000000001.
  const isDoubleLength = digits.length > 0 && digits.length <= MAX_DOUBLE_DIGITS;
  return isDoubleLength && digits === getSignificantDigits(value.toPrecision(digits.length));
}

/** A quick test with no false negatives: where it is false, `JSON.parse` loses no digit of `text`. */
export function mayContainLongNumber(text: string): boolean {
  return LONG_NUMBER.test(text);
}

/** A reviver makes parsing about 15 times slower, and most long numbers are ordinary doubles, such as 0.1 + 0.2. */
function mayLoseDigits(text: string): boolean {
  if (!mayContainLongNumber(text)) return false;
  return text.matchAll(LONG_NUMBER_LITERALS).some(([match]) => {
    const literal = match.slice(1).trimStart();
    return !isRepresentable(Number(literal), literal);
  });
}

/**
 * As `JSON.parse`, except that a number inside an object or array becomes a `RawNumber` if it would lose digits.
 *
 * @example
 * await host.callTool('chat__api__delete', parseExactJson('{"id":7205759403792793601}'));
 */
export function parseExactJson(text: string): unknown {
  if (!mayLoseDigits(text)) return JSON.parse(text);
  const json = JSON as unknown as SourceTextJson;
  try {
    return json.parse(text, (_key, value, { source }) =>
      typeof value === 'number' && !isRepresentable(value, source) ? json.rawJSON(source) : value,
    );
  } catch (error) {
    // With a reviver, V8 recurses, and so it can overflow the stack.
    throw error instanceof RangeError ? new SyntaxError('The JSON is nested too deeply', { cause: error }) : error;
  }
}

export function isRawNumber(value: unknown): value is RawNumber {
  return (JSON as unknown as SourceTextJson).isRawJSON(value);
}
