import { parseExactJson, type RequestedCall } from '@dev3d/core';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';

/** Parses the arguments of a tool call. If they are invalid, `problem` is the error message for the model. */
export function argumentsOf(call: Pick<RequestedCall, 'arguments'>): { args?: object; problem?: string } {
  try {
    const args = parseExactJson(call.arguments.trim() || '{}');
    return isRecord(args)
      ? { args }
      : { problem: 'The arguments are not a JSON object. Call the tool again with one.' };
  } catch (error) {
    return {
      problem: `The arguments are not valid JSON: ${getErrorMessage(error)}. Call the tool again with one JSON object.`,
    };
  }
}
