import { inspect } from 'node:util';
import { Redactor } from '@dev3d/utils/redaction/redactor';

const MAX_CAUSE_DEPTH = 4;
const MAX_TEXT_LENGTH = 65_536;

/** A plugin that was written for another host may require Bun or a newer Node.js. */
function getRuntimeHint({ message, code }: NodeJS.ErrnoException): string {
  if (message === 'Bun is not defined') return '. The code needs Bun, and plugins run on Node.js here';
  return code === 'ERR_UNKNOWN_BUILTIN_MODULE' ? `. The code needs a newer Node.js than ${process.version}` : '';
}

function formatWithCauses(error: unknown, depth: number): string {
  if (typeof error === 'string') return error;
  if (!Error.isError(error)) return inspect(error);
  const message = (error.message || error.name) + getRuntimeHint(error);
  if (error.cause === undefined || depth === MAX_CAUSE_DEPTH) return message;
  const cause = formatWithCauses(error.cause, depth + 1);
  return message.includes(cause) ? message : `${message}: ${cause}`;
}

/** Omits a secret that spans the limit, because the host could not redact the remaining prefix. */
function truncateText(text: string, secrets: Record<string, string | undefined>): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  // Granted environment variables may be secrets too.
  const values = [...Object.values(secrets), ...Object.values(process.env)].filter((value) => value !== undefined);
  return new Redactor(values).slice(text, 0, MAX_TEXT_LENGTH);
}

/** Converts any thrown value to a message, which includes its causes, and a stack trace. */
export function describeError(
  error: unknown,
  secrets: Record<string, string | undefined> = {},
): { name?: string; message: string; stack: string } {
  try {
    const message = formatWithCauses(error, 0);
    const stack = Error.isError(error) && typeof error.stack === 'string' ? error.stack : message;
    const name = Error.isError(error) && typeof error.name === 'string' ? truncateText(error.name, secrets) : undefined;
    return { name, message: truncateText(message, secrets), stack: truncateText(stack, secrets) };
  } catch {
    return { message: 'a value that cannot be converted to a string', stack: '' };
  }
}
