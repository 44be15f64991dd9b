import { isSecureUrl } from '@dev3d/utils/loopback';
import { ServerError } from '../rest/errors.js';

export interface OidcOptions {
  /** The issuer's URL, exactly as in the `iss` claim. It must use HTTPS, unless it is on loopback. */
  issuer: string;
  /** The value that the `aud` claim must contain. For MCP clients, it is usually the URL of `/mcp`. */
  audience: string;
  /** The claim that becomes `userId`. Default: `sub`. */
  userClaim?: string;
  /** A user is an operator if this claim equals `value`, or is a list that contains it. Default: no user is. */
  operatorClaim?: { name: string; value: string };
  /** Scopes that every access token must have, and that MCP clients are told to request. */
  scopes?: string[];
}

/** The characters of a scope, from RFC 6749, section 3.3. */
const SCOPE_PATTERN = /^[!#-[\]-~]+$/;

export function isSecureUrlText(text: unknown): text is string {
  const url = typeof text === 'string' ? URL.parse(text) : null;
  return url !== null && isSecureUrl(url);
}

function findOptionProblem({ issuer, audience, operatorClaim, scopes = [] }: OidcOptions): string | undefined {
  if (!isSecureUrlText(issuer))
    return `The OIDC issuer must be an HTTPS or loopback URL; received "${String(issuer)}".`;
  if (!audience) return 'The OIDC audience is required, so that tokens for other services are rejected.';
  if (operatorClaim && !(operatorClaim.name && operatorClaim.value))
    return 'The OIDC operator claim needs a name and a value, such as groups and dev3d-admins.';
  const invalidScope = scopes.find((scope) => !SCOPE_PATTERN.test(scope));
  return invalidScope === undefined ? undefined : `"${invalidScope}" is not a valid OAuth scope.`;
}

export function validateOidcOptions(options: OidcOptions): void {
  const problem = findOptionProblem(options);
  if (problem !== undefined) throw new ServerError('invalid-option', problem);
}
