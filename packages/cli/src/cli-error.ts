import { CodedError } from '@dev3d/utils/coded-error';

/** A failed command. The message contains the cause and the fix; the exit status is 1. */
export class CliError extends CodedError {}
