import type { CallOrigin } from '../attribution.js';

/** What one token allows. It is valid until its tool call ends, which aborts `signal`. */
export interface CallGrant {
  scopes: string[];
  origin: CallOrigin | undefined;
  signal: AbortSignal;
}

/** Sent with `status`, as the JSON `{ error, code, ...details }`. */
export class HostApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly details?: object,
  ) {
    super(message);
  }
}
