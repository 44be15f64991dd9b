import type { Diagnostic } from '@dev3d/core';
import type { ErrorCode } from './codes.js';
import { createErrorDiagnostic, summarizeDiagnostics } from './diagnostics.js';

/** A bundle, a directory to pack or a key is invalid. Each diagnostic includes a hint for the fix. */
export class BundleError extends Error {
  override readonly name = 'BundleError';

  constructor(
    readonly diagnostics: Diagnostic[],
    message = summarizeDiagnostics(diagnostics),
  ) {
    super(message);
  }
}

/** The message is `cause` without the hint, to match the messages of other dev3d hosts. */
export function createBundleError(code: ErrorCode, cause: string, hint: string): BundleError {
  return new BundleError([createErrorDiagnostic(code, cause, hint)], cause);
}

const MAX_QUOTE_LENGTH = 200;

/** Quotes untrusted text, truncating it and escaping control characters. */
export function quoteName(text: string): string {
  const truncated = text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}...` : text;
  return `"${truncated.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`)}"`;
}
