import { findUserIdProblem } from '@dev3d/host/internal';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from 'jose';
import { ServerError } from '../rest/errors.js';
import { getBearerToken } from './authenticator.js';
import type { Authenticate } from './identity.js';
import { isSecureUrlText, type OidcOptions } from './oidc-options.js';

/** Asymmetric only: with HMAC, the issuer's public key could be used as the secret. */
const ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];
const CLOCK_TOLERANCE_SECONDS = 30;
const REQUEST_TIMEOUT_MS = 5_000;
/** The minimum interval between two fetches of the keys for an unknown key id. */
const KEY_COOLDOWN_MS = 5_000;

async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${url} responded with status ${response.status}.`);
  const metadata = Object(await response.json()) as Record<string, unknown>;
  if (metadata.issuer !== issuer) throw new Error(`${url} names the issuer ${JSON.stringify(metadata.issuer)}.`);
  if (!isSecureUrlText(metadata.jwks_uri)) throw new Error(`${url} has no jwks_uri with an HTTPS or loopback URL.`);
  return createRemoteJWKSet(new URL(metadata.jwks_uri), {
    timeoutDuration: REQUEST_TIMEOUT_MS,
    cooldownDuration: KEY_COOLDOWN_MS,
  });
}

/** Discovers the keys at the first token, and again after a failure. An outage is not reported as an invalid token. */
function createKeyResolver(issuer: string): JWTVerifyGetKey {
  let discovery: Promise<JWTVerifyGetKey> | undefined;
  return async (header, token) => {
    try {
      discovery ??= discoverKeys(issuer).catch((error: unknown) => {
        discovery = undefined;
        throw error;
      });
      const getKey = await discovery;
      return await getKey(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      throw new ServerError('issuer-unavailable', `The keys of ${issuer} could not be read: ${getErrorMessage(error)}`);
    }
  };
}

/** A name that is not a claim itself is a path, such as `realm_access.roles`. */
function getClaim(payload: JWTPayload, name: string): unknown {
  if (Object.hasOwn(payload, name)) return payload[name];
  return name.split('.').reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), payload);
}

function listClaimValues(payload: JWTPayload, name: string): string[] {
  const claim = getClaim(payload, name);
  if (typeof claim === 'string' && (name === 'scope' || name === 'scp')) return claim.split(' ');
  return [claim].flat().flatMap((value) => (typeof value === 'string' || value === true ? String(value) : []));
}

/** Returns an `authenticate` callback for the JWT access tokens of an OpenID Connect issuer. */
export function createOidcAuthenticate(options: OidcOptions): Authenticate {
  const { issuer, audience, userClaim = 'sub', operatorClaim, scopes = [] } = options;
  const resolveKey = createKeyResolver(issuer);

  async function verifyToken(token: string): Promise<JWTPayload> {
    try {
      const { payload } = await jwtVerify(token, resolveKey, {
        issuer,
        audience,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp'],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      return payload;
    } catch (error) {
      if (!(error instanceof errors.JOSEError)) throw error;
      throw new ServerError('unauthorized', `The access token was rejected: ${error.message}.`);
    }
  }

  return async (request) => {
    const token = getBearerToken(request);
    if (token === '') return undefined;
    const payload = await verifyToken(token);
    const userId = getClaim(payload, userClaim);
    if (findUserIdProblem(userId) !== undefined)
      throw new ServerError('unauthorized', `The access token has no valid "${userClaim}" claim.`);
    const grantedScopes = [...listClaimValues(payload, 'scope'), ...listClaimValues(payload, 'scp')];
    const missingScope = scopes.find((scope) => !grantedScopes.includes(scope));
    if (missingScope !== undefined)
      throw new ServerError('insufficient-scope', `The access token does not have the scope "${missingScope}".`);
    return {
      userId: userId as string,
      operator: operatorClaim && listClaimValues(payload, operatorClaim.name).includes(operatorClaim.value),
      expiresAt: ((payload.exp ?? 0) + CLOCK_TOLERANCE_SECONDS) * 1000,
    };
  };
}
