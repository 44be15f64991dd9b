import { createContext, Script } from 'node:vm';
import type { JsonSchema } from '@dev3d/core';
import { getErrorCode } from '@dev3d/utils/errors';
import { ArgumentValidator } from '@dev3d/guest/plugin-api/argument-validator';
import type { CompiledValidator } from '@dev3d/guest/protocol/messages';
import { isLinearSchema } from '../../schema/linear-schema.js';
import { hasRawNumber, roundRawNumbers } from '../../schema/raw-numbers.js';

/** These can reject a rounded number although the exact one is valid. */
const NEEDS_EXACT_NUMBERS = /"(?:uniqueItems|multipleOf|exclusiveM(?:in|ax)imum|not|oneOf|if)":/;
const VALIDATION_TIMEOUT_MS = 100;

let timeoutRunner: { script: Script; context: { work?: () => void } } | undefined;

/** Returns whether `work` finished within `VALIDATION_TIMEOUT_MS`. */
function runWithTimeout(work: () => void): boolean {
  timeoutRunner ??= { script: new Script('work()'), context: createContext({}) };
  const { script, context } = timeoutRunner;
  context.work = work;
  try {
    script.runInContext(context, { timeout: VALIDATION_TIMEOUT_MS, displayErrors: false });
    return true;
  } catch (error) {
    if (getErrorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' || error instanceof RangeError) return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

/**
 * Validates arguments in the host, where an untrusted schema must not block the event loop. After one timeout,
 * validation for that schema is left to the server.
 */
export function createBoundedValidator(schema: JsonSchema, compiled: CompiledValidator): (input: unknown) => void {
  const validator = new ArgumentValidator(schema);
  validator.setCompiled(compiled);
  const schemaJson = JSON.stringify(schema);
  const assertValid = (input: unknown): void => {
    if (!hasRawNumber(input)) validator.assertValid(input, 'arguments');
    else if (!NEEDS_EXACT_NUMBERS.test(schemaJson)) validator.assertValid(roundRawNumbers(input), 'arguments');
  };
  // A timeout starts a thread for each call, which doubles the time of a small one.
  if (isLinearSchema(schema)) return assertValid;
  let isWithinTimeout = true;
  return (input) => {
    isWithinTimeout &&= runWithTimeout(() => assertValid(input));
  };
}
