// The thread that prepares schemas for the interpreter of `interpreter-runtime.ts`.
import { parentPort } from 'node:worker_threads';
import { removeUriSchemePlugin } from '@hyperjump/browser';
import '@hyperjump/json-schema/draft-07';
import { registerSchema, unregisterSchema, validate, type SchemaObject } from '@hyperjump/json-schema/draft-2020-12';
import { getErrorMessage } from '@dev3d/utils/errors';

export type InterpreterInput = { serialized: string } | { problem: string };

const SCHEMA_URI = 'https://dev3d.invalid/schema';

// A `$ref` in a plugin's schema must not make the host read a file or send a request.
for (const scheme of ['http', 'https', 'file']) removeUriSchemePlugin(scheme);

async function prepareSchema(schemaJson: string): Promise<InterpreterInput> {
  const { $schema, ...schema } = JSON.parse(schemaJson) as SchemaObject;
  const isDraft7 = typeof $schema === 'string' && $schema.includes('/draft-07/');
  const dialect = isDraft7 ? 'http://json-schema.org/draft-07/schema' : 'https://json-schema.org/draft/2020-12/schema';
  try {
    // `$vocabulary` applies only to a meta-schema, and would register a dialect for all later schemas.
    delete schema.$vocabulary;
    registerSchema(schema, SCHEMA_URI, dialect);
    return { serialized: (await validate(SCHEMA_URI)).serialize() };
  } catch (error) {
    return { problem: getErrorMessage(error) };
  } finally {
    unregisterSchema(SCHEMA_URI);
  }
}

parentPort?.on('message', (schemaJson: string) => {
  void prepareSchema(schemaJson).then((input) => parentPort?.postMessage(input));
});
