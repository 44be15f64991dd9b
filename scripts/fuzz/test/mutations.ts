// Arbitraries of mutations. A mutation is a function from a valid sample to an input.
import * as fc from 'fast-check';

/** At this length, a quadratic scan takes many seconds and a linear one milliseconds. */
const LONG_TEXT_LENGTH = 200_000;
const LARGE_ITEM_COUNT = 10_000;

const TOKENS = [
  ...' \t\n\r\0"\'`\\/.,:;=@#$%&*?!|-_+~^<>()[]{}a0é\u2028\ufeff\ud800',
  ...['${', '${a}', '${a:-', '{a}', '://', '..', '../', '%2f', '%zz', '\r\n', '\n  ', '---\n', '/*', '- ', '? '],
  ...['{"a":', '*a', '&a ', '!!', '1e999', '9007199254740993', '\x1b[', '__proto__', 'constructor', 'toString'],
];
const KEYS = ['__proto__', 'constructor', 'toString', 'valueOf', '', ' ', 'a\0', '0'];
const VALUES = [undefined, null, true, -1, 0.5, 1e308, '', [], {}, [null], [[]], [{}], { toString: 1 }, ...KEYS];

const token = fc.constantFrom(...TOKENS);
const position = fc.noBias(fc.nat());

function spliceText(text, offset, deleteCount, insertion) {
  const start = offset % (text.length + 1);
  return text.slice(0, start) + insertion + text.slice(start + deleteCount);
}

export const smallTextMutation = fc
  .array(fc.tuple(position, fc.constantFrom(0, 0, 1, 3, Infinity), token), { minLength: 1, maxLength: 3 })
  .map((edits) => (text) => edits.reduce((result, edit) => spliceText(result, ...edit), text));

/** Repeats a token or a part of the sample. The suffix makes a backtracking pattern fail after the repetition. */
export const largeTextMutation = fc
  .tuple(position, fc.oneof(token, fc.integer({ min: 1, max: 8 })), fc.constantFrom('', '!', 'a', '\n', '"'))
  .map(([offset, unit, suffix]) => (text) => {
    const start = offset % (text.length + 1);
    const part = typeof unit === 'string' ? unit : text.slice(start, start + unit) || 'a';
    return spliceText(text, offset, 0, part.repeat(LONG_TEXT_LENGTH / part.length) + suffix);
  });

/** Every `[parent, key]` in a document. */
export function listFields(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[value, key], ...listFields(child)]);
}

function multiplyItems(collection) {
  const [[key, item] = ['a', 'a']] = Object.entries(collection);
  const entries = Array.from({ length: LARGE_ITEM_COUNT }, (_, index) => {
    const json = JSON.stringify(item).replace(/("(?:id|key|name)":"[^"]*|\$\{\w+)/g, `$1${index}`);
    return [key + index, JSON.parse(json)];
  });
  return Array.isArray(collection) ? entries.map(([, copy]) => copy) : Object.fromEntries(entries);
}

const LONG_PATHS = ['../', 'a/'].map((segment) => `./${segment.repeat(LONG_TEXT_LENGTH / 2)}a`);

/** Yields `sample` as JSON with each field replaced in turn: by a value that `String` rejects, and text by long paths. */
export function* replaceEachField(sample) {
  const document = structuredClone(sample);
  for (const [parent, key] of listFields(document)) {
    const original = parent[key];
    for (const value of [{ toString: 1 }, ...(typeof original === 'string' ? LONG_PATHS : [])]) {
      parent[key] = value;
      yield JSON.stringify(document);
    }
    parent[key] = original;
  }
}

/** `edit` receives a field as `[key, value]`, and returns its replacement. */
const toDocumentMutation = (edit) =>
  fc.tuple(position, edit).map(([index, editField]) => (text) => {
    const document = JSON.parse(text);
    const fields = listFields(document);
    const [parent, key] = fields[index % fields.length];
    const [newKey, value] = editField([key, parent[key]]);
    if (newKey !== key) Reflect.deleteProperty(parent, key);
    // An assignment to `__proto__` would create no field.
    Object.defineProperty(parent, newKey, { value, enumerable: true });
    return JSON.stringify(document);
  });

const editText =
  (mutate) =>
  ([key, value]) =>
    typeof value === 'string' ? [key, mutate(value)] : [mutate(key), value];

export const smallDocumentMutation = toDocumentMutation(
  fc.oneof(
    fc.constantFrom(...VALUES).map((value) => (field) => field.with(1, value)),
    fc.constantFrom(...KEYS).map((key) => (field) => field.with(0, key)),
    smallTextMutation.map(editText),
  ),
);

export const largeDocumentMutation = toDocumentMutation(
  largeTextMutation.map(
    (mutate) =>
      ([key, value]) =>
        typeof value === 'object' && value !== null ? [key, multiplyItems(value)] : editText(mutate)([key, value]),
  ),
);
