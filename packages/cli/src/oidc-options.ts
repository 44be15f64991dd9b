import { InvalidArgumentError } from '@commander-js/extra-typings';
import type { OidcOptions } from '@dev3d/server';

interface OidcFlags {
  oidcIssuer?: string;
  oidcAudience?: string;
  oidcUserClaim?: string;
  oidcOperator?: OidcOptions['operatorClaim'];
  oidcScope?: string[];
}

export function parseOperatorClaim(text: string): NonNullable<OidcOptions['operatorClaim']> {
  const [, name, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name !== undefined && value !== undefined) return { name, value };
  throw new InvalidArgumentError('Expected <claim>=<value>, such as groups=dev3d-admins.');
}

/** Returns undefined without any OIDC flag. The server reports a missing issuer or audience. */
export function toOidcOptions(flags: OidcFlags): OidcOptions | undefined {
  const { oidcIssuer, oidcAudience, oidcUserClaim: userClaim, oidcOperator: operatorClaim, oidcScope: scopes } = flags;
  if ((oidcIssuer ?? oidcAudience ?? userClaim ?? operatorClaim ?? scopes) === undefined) return undefined;
  return { issuer: oidcIssuer ?? '', audience: oidcAudience ?? '', userClaim, operatorClaim, scopes };
}
