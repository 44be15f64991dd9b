import equal from 'ajv/dist/runtime/equal.js';
import ucs2length from 'ajv/dist/runtime/ucs2length.js';
import type { ErrorObject } from 'ajv';
import type { JsonSchema } from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import { CallError, type CompiledValidator } from '../protocol/messages.js';
import { isRecord } from '@dev3d/utils/type-guards';

const MAX_REPORTED_PROBLEMS = 10;

type Validate = ((value: unknown) => boolean) & { errors?: ErrorObject[] };

/** A CommonJS default export arrives wrapped or bare, depending on who bundled this file. */
const toModuleExports = (imported: unknown): unknown =>
  typeof imported === 'function' ? { default: imported } : imported;

/** The only modules that ajv's compiled validators require. */
const AJV_RUNTIME: Record<string, unknown> = {
  'ajv/dist/runtime/equal': toModuleExports(equal),
  'ajv/dist/runtime/ucs2length': toModuleExports(ucs2length),
};

function evaluateValidator(code: string): Validate {
  const module = { exports: undefined as unknown as Validate };
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- the host compiled it from the plugin's schema
  const run = new Function('module', 'require', code) as (...parts: unknown[]) => void;
  run(module, (name: string) => AJV_RUNTIME[name] ?? process.getBuiltinModule(name));
  return module.exports;
}

/** Formats `path` as, for example, `"items[2].name"`. */
export function formatArgumentPath(path: readonly PropertyKey[]): string {
  if (path.length === 0) return 'the arguments';
  const segments = path.map(String).map((segment) => (/^\d+$/.test(segment) ? `[${segment}]` : `.${segment}`));
  return `"${segments.join('').replace(/^\./, '')}"`;
}

function formatValidationError(error: ErrorObject, schema: JsonSchema): string {
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((segment) => segment.replaceAll('~1', '/').replaceAll('~0', '~'));
  const params: Record<string, unknown> = error.params;
  switch (error.keyword) {
    case 'required':
      return `${formatArgumentPath([...path, String(params.missingProperty)])} is required`;
    case 'additionalProperties':
    case 'unevaluatedProperties': {
      const unknownKey = String(params.additionalProperty ?? params.unevaluatedProperty);
      const knownKeys = path.length === 0 && isRecord(schema.properties) ? Object.keys(schema.properties) : [];
      const suggestion = formatSuggestion(unknownKey, knownKeys).trim();
      return `${formatArgumentPath([...path, unknownKey])} is not a known argument${suggestion && ` (${suggestion})`}`;
    }
    case 'enum':
      return `${formatArgumentPath(path)} must be one of ${JSON.stringify(params.allowedValues)}`;
    case 'const':
      return `${formatArgumentPath(path)} must be ${JSON.stringify(params.allowedValue)}`;
    default:
      return `${formatArgumentPath(path)} ${error.message ?? 'is not valid'}`;
  }
}

/** A tool's arguments, or the `structured` of its result. */
export type ValidatedValue = 'arguments' | 'output';

export function createValidationError<Problem>(
  subject: ValidatedValue,
  problems: readonly Problem[],
  formatMessage: (problem: Problem) => string,
): CallError {
  const messages = [...new Set(problems.slice(0, MAX_REPORTED_PROBLEMS).map(formatMessage))];
  if (problems.length > MAX_REPORTED_PROBLEMS) messages.push(`and ${problems.length - MAX_REPORTED_PROBLEMS} more`);
  if (subject === 'output')
    return new CallError(
      'invalid-result',
      `returned a "structured" that does not match its outputSchema: ${messages.join('; ')}.`,
    );
  return new CallError(
    'invalid-arguments',
    `was given invalid arguments: ${messages.join('; ')}. Correct them and call it again.`,
  );
}

/**
 * Validates arguments against one schema. The host compiles it; it runs here, so a slow `pattern` blocks only this
 * plugin.
 */
export class ArgumentValidator {
  #compiled: CompiledValidator | undefined;
  #validate: Validate | undefined;
  readonly #compilation: PromiseWithResolvers<void> = Promise.withResolvers();

  constructor(private readonly schema: JsonSchema) {}

  /** Resolves when the host has sent the compiled validator. Undefined afterwards. */
  get pending(): Promise<void> | undefined {
    return this.#compiled ? undefined : this.#compilation.promise;
  }

  setCompiled(compiled: CompiledValidator): void {
    this.#compiled = compiled;
    this.#compilation.resolve();
  }

  assertValid(input: unknown, subject: ValidatedValue): void {
    const validate = (this.#validate ??= this.#load());
    if (!validate(input))
      throw createValidationError(subject, validate.errors ?? [], (error) => formatValidationError(error, this.schema));
  }

  #load(): Validate {
    if (this.#compiled && 'code' in this.#compiled) return evaluateValidator(this.#compiled.code);
    throw new CallError('unavailable', `has an invalid schema: ${this.#compiled?.problem ?? 'it was not compiled'}`);
  }
}
