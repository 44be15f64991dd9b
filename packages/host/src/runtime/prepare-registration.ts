import type { CompiledValidator } from '@dev3d/guest/protocol/messages';
import type { RegistrationByKind, ToolRegistration } from '@dev3d/guest/protocol/registrations';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { Transport } from './transport.js';

/**
 * Compiles a tool's schemas, and sends the validators to the plugin. Throws if a schema is invalid. Resolves to a warning
 * if one is valid but cannot be compiled, which loses only this tool.
 */
export async function sendValidators(
  tool: ToolRegistration,
  getValidator: (schemaJson: string) => Promise<CompiledValidator>,
  transport: Transport,
): Promise<string | undefined> {
  for (const field of ['parameters', 'outputSchema'] as const) {
    if (tool[field] === undefined) continue;
    const schemaJson = JSON.stringify(tool[field]);
    const validator = await getValidator(schemaJson);
    try {
      transport.send(['validator', schemaJson, validator]);
      if (!('problem' in validator)) continue;
      if (validator.isInvalid) throw new Error(validator.problem);
      return `tool "${tool.name}" is not available, because its "${field}" cannot be compiled: ${validator.problem}`;
    } catch (cause) {
      const message = `tool "${tool.name}" has invalid "${field}": ${getErrorMessage(cause)}. Correct the schema.`;
      throw new Error(message, { cause });
    }
  }
  return undefined;
}

/** Throws if the schedule would never run. */
export async function checkScheduleTiming({ name, timing }: RegistrationByKind<'schedule'>): Promise<void> {
  const { getNextRunTime } = await import('../schema/schedule-times.js');
  try {
    if (getNextRunTime(timing, Date.now()) === null) throw new Error('it matches no time in the future');
  } catch (cause) {
    throw new Error(`schedule "${name}" has the invalid timing ${JSON.stringify(timing)}: ${getErrorMessage(cause)}`, {
      cause,
    });
  }
}
