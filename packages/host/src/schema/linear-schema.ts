import type { JsonSchema } from '@dev3d/core';

/** The most values that a schema may have once its references are expanded. A cycle exceeds it too. */
const MAX_EXPANDED_VALUES = 20_000;

/** A reference to a definition whose name needs no escape. */
const SIMPLE_REFERENCE = /^#\/(\$defs|definitions)\/([\w.-]+)$/;

type SchemaNode = Record<string, unknown>;

const isNode = (value: unknown): value is SchemaNode => typeof value === 'object' && value !== null;

/** A property may have one of these names too, but then its value is a schema. `$id` changes what a reference means. */
function hasSuperlinearKeyword(node: SchemaNode): boolean {
  return (
    node.patternProperties !== undefined ||
    node.uniqueItems === true ||
    [node.pattern, node.$dynamicRef, node.$recursiveRef, node.$id].some((value) => typeof value === 'string')
  );
}

function resolveReference(schema: JsonSchema, reference: string): unknown {
  const [, section = '', name = ''] = SIMPLE_REFERENCE.exec(reference) ?? [];
  const definitions = (schema as SchemaNode)[section];
  return section !== '' && isNode(definitions) ? definitions[name] : undefined;
}

/** Whether validation against `schema` is certain to take time linear in the size of the value. */
export function isLinearSchema(schema: JsonSchema): boolean {
  const nodes = [schema as SchemaNode];
  let valueCount = 0;
  // The iterator also visits the nodes that are appended.
  for (const node of nodes) {
    const children = Object.values(node);
    valueCount += children.length;
    if (valueCount > MAX_EXPANDED_VALUES || hasSuperlinearKeyword(node)) return false;
    for (const child of children) if (isNode(child)) nodes.push(child);
    if (typeof node.$ref !== 'string') continue;
    const target = resolveReference(schema, node.$ref);
    if (!isNode(target)) return false;
    nodes.push(target);
  }
  return true;
}
