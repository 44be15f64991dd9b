/**
 * The base class of every error that callers identify by `code`. Each package bundles its own copy, so `instanceof`
 * is meaningful only for a subclass.
 */
export class CodedError<Code extends string = string> extends Error {
  constructor(
    readonly code: Code,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
