import { formatRemediation, type Problem, type Remediation } from '@dev3d/core';

type OptionName = Extract<Remediation, { action: 'change-option' }>['option'];

const OPTION_HINTS: Record<OptionName, string> = {
  pluginsDir: 'Name any other path with --plugins or --plugin.',
  readOnly: 'Try again without --read-only.',
  name: 'Set the name with --name.',
  catalog: 'Choose with --source <name>.',
  sha256: 'Pass the checksum with --sha256.',
  disabled: 'To do so, add --disabled.',
  restoreData: 'The flag --restore-data controls this.',
  transferData: 'If it is the same plugin, add --transfer-data to keep its grants, secrets and data.',
};

function listFlagHints({ remediation }: Problem): string[] {
  if (remediation?.action === 'consent') return [`Agree with ${formatRemediation(remediation)}.`];
  return remediation?.action === 'change-option' ? [OPTION_HINTS[remediation.option]] : [];
}

/** Returns the message of `error`, and a line for each flag that resolves it. A library's message names no flag. */
export function formatError({ message, problems = [] }: { message: string; problems?: Problem[] }): string {
  return [message, ...problems.flatMap(listFlagHints)].join('\n');
}
