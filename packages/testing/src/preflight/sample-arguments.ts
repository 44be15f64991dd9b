import { runInNewContext } from 'node:vm';
import type { JsonSchema } from '@dev3d/core';
import { sample } from 'openapi-sampler';
import RandExp from 'randexp';

const SAMPLING_TIMEOUT_MS = 1_000;

function generateMatchingString(pattern: string, minLength: unknown): string {
  const generator = new RandExp(pattern);
  generator.randInt = (from, to) => Math.min(from + (typeof minLength === 'number' ? minLength : 0), to);
  return generator.gen();
}

/** A JSON reviver that adjusts a schema so that the sampler generates realistic values. */
function adjustSchemaForSampling(key: string, value: unknown): unknown {
  // zod bounds every integer by the largest safe one, and the sampler would choose that bound.
  if ((key === 'minimum' || key === 'maximum') && Math.abs(Number(value)) >= Number.MAX_SAFE_INTEGER) return undefined;
  const { type, pattern, format, minLength } = (value ?? {}) as JsonSchema;
  if (type !== 'string' || typeof pattern !== 'string' || format !== undefined) return value;
  return { default: generateMatchingString(pattern, minLength), ...(value as JsonSchema) };
}

function sampleSchema(parameters: JsonSchema): unknown[] {
  const schema = {
    type: 'object',
    ...(JSON.parse(JSON.stringify(parameters), adjustSchemaForSampling) as object),
  } as const;
  const samples = [true, false].map((skipNonRequired) => sample(schema, { skipNonRequired, quiet: true }, schema));
  return [...new Map(samples.map((args) => [JSON.stringify(args), args])).values()];
}

/**
 * Returns the schema's `examples`, or else one sample with only the required arguments and one with all of them. Throws
 * if sampling exceeds `SAMPLING_TIMEOUT_MS`.
 */
export function generateSampleArguments(parameters: JsonSchema): unknown[] {
  if (Array.isArray(parameters.examples) && parameters.examples.length > 0) return parameters.examples;
  return runInNewContext(
    'make()',
    { make: () => sampleSchema(parameters) },
    { timeout: SAMPLING_TIMEOUT_MS },
  ) as unknown[];
}
