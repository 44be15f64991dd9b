import { isRawNumber, type JsonSchema } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';

const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
/** Printable ASCII with no surrounding space. */
const PLAIN_HEADER_VALUE = /^[!-~](?:[ -~]*[!-~])?$/;
const ENCODED_HEADER_VALUE = /^=\?base64\?.*\?=$/;

function listDeclarations(schema: JsonSchema, parentPath: string[]): { header: string; path: string[] }[] {
  return Object.entries(isRecord(schema.properties) ? schema.properties : {}).flatMap(([key, property]) => {
    if (!isRecord(property)) return [];
    const path = [...parentPath, key];
    const name = property['x-mcp-header'];
    const isDeclared = typeof name === 'string' && HEADER_TOKEN.test(name);
    return isDeclared ? [{ header: `Mcp-Param-${name}`, path }] : listDeclarations(property, path);
  });
}

function encodeHeaderValue(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'boolean' || isRawNumber(value)) return JSON.stringify(value);
  if (typeof value !== 'string') return undefined;
  const isPlain = PLAIN_HEADER_VALUE.test(value) && !ENCODED_HEADER_VALUE.test(value);
  return isPlain ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}

/** Returns a function that copies the arguments with an `x-mcp-header` annotation to headers, if the schema has any. */
export function createHeaderMirror(schema: JsonSchema): ((args: unknown) => Record<string, string>) | undefined {
  const declarations = listDeclarations(schema, []);
  if (declarations.length === 0) return undefined;
  return (args) => {
    const headers: Record<string, string> = {};
    for (const { header, path } of declarations) {
      const value = encodeHeaderValue(path.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), args));
      if (value !== undefined) headers[header] = value;
    }
    return headers;
  };
}
