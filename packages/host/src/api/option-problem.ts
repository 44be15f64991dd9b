import type { Problem, Remediation } from '@dev3d/core';
import { HostError, type HostErrorCode } from './errors.js';

type OptionName = Extract<Remediation, { action: 'change-option' }>['option'];

export function createOptionProblem(message: string, option: OptionName): Problem {
  return { code: 'option-needed', message, details: {}, remediation: { action: 'change-option', option } };
}

/** Creates an error that another value of `option` resolves. Each interface has its own name for the option. */
export function createOptionError(code: HostErrorCode, message: string, option: OptionName): HostError {
  return new HostError(code, message, { problems: [createOptionProblem(message, option)] });
}
