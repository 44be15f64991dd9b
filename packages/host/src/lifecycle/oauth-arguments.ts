import { formatCommand } from '@dev3d/core/internal';
import { isSecureUrl } from '@dev3d/utils/loopback';
import { HostError } from '../api/errors.js';
import type { OAuthClient } from '../api/oauth.js';
import type { OAuthTarget } from '../registry/oauth-targets.js';

const MAX_URL_LENGTH = 2_048;
const CLIENT_VALUE_PATTERN = /^[ -~]{1,4096}$/;

/** Returns the target with `key`, or the only one if `key` is undefined. */
export function selectTarget(pluginId: string, targets: OAuthTarget[], key: string | undefined): OAuthTarget {
  const [target, ...others] = targets.filter((each) => key === undefined || each.key === key);
  if (target && others.length === 0) return target;
  if (targets.length === 0)
    throw new HostError('invalid-secret', `${pluginId} has no secret with "oauth", and no remote MCP server.`);
  const keys = targets.map((each) => each.key).join(', ');
  if (key === undefined)
    throw new HostError('invalid-secret', `${pluginId} has several OAuth secrets. Name one of: ${keys}.`);
  throw new HostError('invalid-secret', `${pluginId} has no OAuth secret "${key}". It has: ${keys}.`);
}

export function requireUserScopedTarget(pluginId: string, { key, isUserScoped, serverUrl }: OAuthTarget): void {
  if (isUserScoped) return;
  const fix = serverUrl
    ? `Omit the user, or run: ${formatCommand('scope', pluginId, '--secret', key)}`
    : 'Omit the user, or declare it with "scope": "user".';
  throw new HostError('invalid-secret', `The secret "${key}" of ${pluginId} is shared by all users. ${fix}`);
}

export function validateRedirectUrl(redirectUrl: unknown): asserts redirectUrl is string {
  const isCandidate = typeof redirectUrl === 'string' && redirectUrl.length <= MAX_URL_LENGTH;
  const url = isCandidate && !redirectUrl.includes('#') ? URL.parse(redirectUrl) : null;
  if (url && isSecureUrl(url)) return;
  throw new HostError(
    'invalid-authorization',
    `redirectUrl must be an https URL or an http URL on loopback, of at most ${MAX_URL_LENGTH} characters, without credentials or a fragment.`,
  );
}

export function validateClient(client: OAuthClient | undefined): void {
  const { clientId, clientSecret = clientId } = client ?? {};
  if ([clientId, clientSecret].every((value) => typeof value === 'string' && CLIENT_VALUE_PATTERN.test(value))) return;
  throw new HostError(
    'invalid-secret',
    'clientId, and clientSecret if it is present, must be 1 to 4096 printable ASCII characters.',
  );
}
