import { parseExactJson, type JsonSchema } from '@dev3d/core';
import type { JSX } from 'preact';
import { Field, Select, getFormText } from '../components/forms.js';

/** One field of the form. Whatever is not plain text is entered, or chosen, as JSON. */
export interface Argument {
  name: string;
  required: boolean;
  hint: string;
  kind: 'text' | 'number' | 'choice' | 'json';
  choices: unknown[];
  defaultValue: unknown;
}

interface Property {
  type?: unknown;
  enum?: unknown[];
  description?: string;
  default?: unknown;
}

/** The field name that represents all the arguments of a schema that lists none but may accept some. */
const ALL_ARGUMENTS = '';

export function getArgumentFields(schema: JsonSchema): Argument[] {
  const {
    properties,
    required = [],
    additionalProperties,
  } = schema as { properties?: Record<string, Property>; required?: string[]; additionalProperties?: unknown };
  if (!properties && additionalProperties !== false) {
    return [
      { name: ALL_ARGUMENTS, required: false, hint: 'A JSON object.', kind: 'json', choices: [], defaultValue: {} },
    ];
  }
  return Object.entries(properties ?? {}).map(
    ([name, { type, description = '', default: defaultValue, enum: enumValues }]) => {
      const choices = enumValues ?? (type === 'boolean' ? [true, false] : []);
      const inputKind = type === 'string' ? 'text' : type === 'number' || type === 'integer' ? 'number' : 'json';
      const kind = choices.length > 0 ? 'choice' : inputKind;
      return {
        name,
        required: required.includes(name),
        hint: kind === 'json' ? `${description} As JSON.` : description,
        kind,
        choices,
        defaultValue,
      };
    },
  );
}

const formatValue = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export function ArgumentField({ argument, index }: { argument: Argument; index: number }): JSX.Element {
  const { name, required, hint, kind, choices, defaultValue } = argument;
  const common = {
    name: String(index),
    required,
    placeholder: defaultValue === undefined ? undefined : formatValue(defaultValue),
  };
  const options = choices.map((choice): [string, string] => [JSON.stringify(choice), formatValue(choice)]);
  return (
    <Field label={name === ALL_ARGUMENTS ? 'Arguments' : `${name}${required ? '' : ' (optional)'}`} hint={hint}>
      {kind === 'choice' && <Select name={common.name} required={required} options={[['', 'Not set'], ...options]} />}
      {kind === 'number' && <input {...common} type="number" step="any" />}
      {(kind === 'text' || kind === 'json') && (
        <textarea {...common} rows={kind === 'text' ? 1 : 3} spellcheck={false} />
      )}
    </Field>
  );
}

function parseField(text: string, kind: Argument['kind']): unknown {
  // A number input also accepts forms that JSON does not, such as ".5".
  if (kind === 'number' && !/^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text)) return Number(text);
  const value = parseExactJson(text);
  // Only a nested number keeps its digits.
  return typeof value === 'number' ? (parseExactJson(`[${text}]`) as unknown[])[0] : value;
}

/** Reads the tool arguments from the form. Empty fields are omitted. */
export function readArguments(fields: Argument[], data: FormData): unknown {
  const entries = fields.flatMap(({ name, kind }, index): [string, unknown][] => {
    const text = getFormText(data, String(index));
    if (text === '') return [];
    try {
      return [[name, kind === 'text' ? text : parseField(text, kind)]];
    } catch (cause) {
      throw new Error(`${name || 'Arguments'} is not valid JSON: ${(cause as Error).message}`, { cause });
    }
  });
  return entries[0]?.[0] === ALL_ARGUMENTS ? entries[0][1] : Object.fromEntries(entries);
}
