import { unescape } from 'node:querystring';
import type { ServerDefinition } from '@dev3d/validator/internal';
import { HostError } from '../../api/errors.js';
import type { ServerEntry } from '../../api/servers.js';
import type { EntryValues } from './entry-values.js';
import type { ProposedAccess } from './proposed-access.js';

/** Any other header is stored as a secret, since its name need not show that it is one. */
const PUBLIC_HEADER = /^(?:accept|content-type|user-agent|.*-version)$/i;
const URL_PARTS = /^(https?:\/\/)(?:([^/?#]*)@)?([^/?#@]+)([^?#]*)(?:\?([^#]*))?/i;

function convertQuery(query: string, values: EntryValues): string {
  const parameters = query.split('&').map((parameter) => {
    const [, name = '', value = ''] = /^(?:([^=]*)=)?(.*)$/s.exec(parameter) ?? [];
    // The host encodes the secret again at launch.
    const decodedValue = unescape(value);
    const template = values.toTemplate(name, decodedValue);
    return template === decodedValue ? parameter : parameter.slice(0, -value.length) + template;
  });
  return parameters.join('&');
}

/** Keeps the origin readable, since it is what the operator approves. */
export function convertRemoteServer(
  { url: inputUrl = '', headers: inputHeaders = {}, transport }: ServerEntry,
  values: EntryValues,
  access: ProposedAccess,
): ServerDefinition['server'] {
  const [, scheme, userInfo, host = '', path = '', query] = URL_PARTS.exec(values.expandVariables(inputUrl)) ?? [];
  if (scheme === undefined || host.includes('${') || userInfo?.includes('${') || !URL.canParse(scheme + host)) {
    throw new HostError(
      'invalid-source',
      'Its URL must start with https:// or http:// and a host, and each variable before its path must be set.',
    );
  }
  access.addHosts(scheme + host);
  const pathTemplate = path.split('/').map((segment) => values.toTemplate('URL_TOKEN', segment, { ignoresName: true }));
  const basicHeader: Record<string, string> = userInfo
    ? { Authorization: `Basic ${Buffer.from(unescape(userInfo)).toString('base64')}` }
    : {};
  const headers = Object.entries({ ...basicHeader, ...inputHeaders }).map(([name, value]): [string, string] => [
    name,
    values.toTemplate(name, values.expandVariables(value), { isSecret: !PUBLIC_HEADER.test(name) }),
  ]);
  return {
    type: transport ?? (/\/sse\/?$/.test(path) ? 'sse' : 'streamable-http'),
    url: scheme + host + pathTemplate.join('/') + (query ? `?${convertQuery(query, values)}` : ''),
    headers: Object.fromEntries(headers),
  };
}
