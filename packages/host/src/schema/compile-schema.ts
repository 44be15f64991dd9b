import type { CompiledValidator } from '@dev3d/guest/protocol/messages';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import type { InterpreterInput } from './interpreter-worker.js';
import { SchemaWorker } from './schema-worker.js';

/** Keywords and property names for which ajv gives a wrong verdict in some cases. */
const UNRELIABLE_KEYS =
  /"(?:\$dynamicRef|unevaluated(?:Items|Properties)|__proto__|constructor|toString|valueOf)":|"multipleOf":\d*[.e]/;

// One pair of threads serves every host in the process.
export const ajvWorker = new SchemaWorker<CompiledValidator>(() => import('./compile-worker.ts?embed'));
const interpreterWorker = new SchemaWorker<InterpreterInput>(() => import('./interpreter-worker.ts?embed'));

function needsInterpreter(schemaJson: string): boolean {
  // In draft 7 the siblings of `$ref` are ignored, but ajv applies them.
  const hasRefSiblings = schemaJson.includes('/draft-07/') && /,"\$ref":|"\$ref":"[^"]*",/.test(schemaJson);
  return hasRefSiblings || UNRELIABLE_KEYS.test(schemaJson);
}

/** Both libraries can resolve a reference wrongly if an `$id` is repeated, or is beside a `$ref` in a draft 7 subschema. */
function findAmbiguousId(schemaJson: string): string | undefined {
  const ids = new Set<string>();
  const isDraft7 = schemaJson.includes('/draft-07/');
  let ambiguousId: string | undefined;
  JSON.parse(schemaJson, (key, value: unknown) => {
    if (!isRecord(value) || typeof value.$id !== 'string' || value.$id.startsWith('#')) return value;
    if (ids.has(value.$id) || (isDraft7 && key !== '' && '$ref' in value)) ambiguousId = value.$id;
    ids.add(value.$id);
    return value;
  });
  return ambiguousId;
}

const wrapModule = (code: string): string =>
  `(function (module) { const exports = module.exports;\n${code}\nreturn module.exports; })({ exports: {} })`;

async function compileWithInterpreter(schemaJson: string, ajvResult: CompiledValidator): Promise<CompiledValidator> {
  const ambiguousId = findAmbiguousId(schemaJson);
  if (ambiguousId !== undefined) return { problem: `the "$id" ${JSON.stringify(ambiguousId)} is ambiguous` };
  const input = await interpreterWorker.process(schemaJson);
  // The interpreter rejects a pattern that is valid only without the unicode flag, which ajv accepts.
  if ('problem' in input) return ajvResult;
  const { default: runtime } = await import('./interpreter-runtime.ts?embed');
  const ajvValidate = 'code' in ajvResult ? wrapModule(ajvResult.code) : 'undefined';
  return {
    code: `module.exports = ${wrapModule(runtime)}.createValidator(${JSON.stringify(input.serialized)}, ${ajvValidate});`,
  };
}

/** Uses ajv's fast code where it is reliable, and otherwise an interpreter that follows the specification. */
export async function compileSchema(schemaJson: string): Promise<CompiledValidator> {
  try {
    const result = await ajvWorker.process(schemaJson);
    const isFinal = 'code' in result ? !needsInterpreter(schemaJson) : result.isInvalid;
    return isFinal ? result : await compileWithInterpreter(schemaJson, result);
  } catch (error) {
    return { problem: `it is too complex to compile (${getErrorMessage(error)})` };
  }
}
