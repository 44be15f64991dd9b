// Embedded in the validator of a schema for which ajv's verdict may be wrong. It runs where that validator runs.
import '@hyperjump/json-schema/draft-07';
import { restoreValidator, type OutputUnit } from '@hyperjump/json-schema/draft-2020-12';
import type { ErrorObject } from 'ajv';

type Validate = ((value: unknown) => boolean) & { errors?: Partial<ErrorObject>[] | null | undefined };

function toErrorObject({ instanceLocation, absoluteKeywordLocation }: OutputUnit): Partial<ErrorObject> {
  const location = decodeURI(absoluteKeywordLocation.slice(absoluteKeywordLocation.indexOf('#')));
  const instancePath = decodeURI(instanceLocation.replace(/^#\*?/, ''));
  return { instancePath, keyword: 'schema', params: {}, message: `does not match the schema at ${location}` };
}

/** The interpreter gives the verdict. `ajvValidate` gives the errors where it agrees, because its messages are clearer. */
export function createValidator(serialized: string, ajvValidate: Validate | undefined): Validate {
  const interpret = restoreValidator(serialized);
  const listAjvErrors = (value: unknown): Validate['errors'] => {
    try {
      return ajvValidate?.(value) === false ? ajvValidate.errors : undefined;
    } catch {
      return undefined;
    }
  };
  const validate: Validate = (value) => {
    const instance = value as Parameters<typeof interpret>[0];
    if (interpret(instance).valid) return true;
    const output = interpret(instance, 'BASIC');
    validate.errors = listAjvErrors(value) ?? (output.valid ? [] : output.errors?.map(toErrorObject));
    return false;
  };
  return validate;
}
