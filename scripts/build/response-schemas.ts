import { resolve } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';

const ROOT = resolve(import.meta.dirname, '../..');

/** An OpenAPI component's name has no angle brackets. An anonymous type argument is named by its source position. */
const toComponentName = (name: string): string => name.replace(/<structure-[^>]*>/, 'Item').replace(/\W/g, '');

/** One entry on each line, so that a diff shows which schemas changed. */
function formatEntries(schemas: object = {}, formatName = (name: string): string => name): string {
  const lines = Object.entries(schemas).map(([name, schema]) => {
    const text = JSON.stringify(schema, (key, value: unknown) =>
      key === '$ref' ? `#/components/schemas/${toComponentName(String(value).replace('#/definitions/', ''))}` : value,
    );
    return `"${formatName(name)}":${text}`;
  });
  return `{\n${lines.join(',\n')}\n}`;
}

/** Returns the JSON Schema of each REST route's response, derived from the type `ApiResponses`. */
export function generateResponseSchemas(): string {
  const generator = createGenerator({
    path: resolve(ROOT, 'packages/server/src/rest/response-types.ts'),
    tsconfig: resolve(ROOT, 'tsconfig.json'),
    topRef: false,
    skipTypeCheck: true,
    additionalProperties: true,
    encodeRefs: false,
  });
  const { properties, definitions } = generator.createSchema('ApiResponses');
  const { definitions: errorDefinitions, ...errorSchema } = generator.createSchema('ErrorBody');
  const components = { ...definitions, ...errorDefinitions, Error: errorSchema };
  return `{"responses":${formatEntries(properties)},"components":${formatEntries(components, toComponentName)}}\n`;
}
