import { CodedError } from '@dev3d/utils/coded-error';
import type { FieldProblem } from './response-types.js';

/** The server's error codes, each with its HTTP status. */
export const SERVER_ERRORS = {
  'invalid-request': 400,
  'local-source': 400,
  unauthorized: 401,
  forbidden: 403,
  'insufficient-scope': 403,
  'foreign-host': 403,
  'foreign-origin': 403,
  'install-not-allowed': 403,
  'unknown-route': 404,
  'unknown-plugin': 404,
  'unknown-tool': 404,
  'unknown-command': 404,
  'unknown-panel': 404,
  'wrong-method': 405,
  'too-large': 413,
  'too-many-streams': 429,
  'too-many-requests': 429,
  'too-many-runs': 429,
  internal: 500,
  'invalid-option': 500,
  'port-unavailable': 500,
  'no-agent': 501,
  'panel-failed': 502,
  'issuer-unavailable': 503,
  stopping: 503,
} as const;

export type ServerErrorCode = keyof typeof SERVER_ERRORS;

export class ServerError extends CodedError<ServerErrorCode> {
  override readonly name = 'ServerError';

  constructor(
    code: ServerErrorCode,
    message: string,
    readonly fields?: FieldProblem[],
  ) {
    super(code, message);
  }
}
