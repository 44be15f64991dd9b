import type { PluginProvider } from '@dev3d/core';
import { PROVIDER_KINDS } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { isLoopbackHostname } from '@dev3d/utils/loopback';
import { quote } from '../../diagnostics/wording.js';
import { boolean, ignorable, matching, record, text, webUrl } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';
import type { Invalid, FieldCursor } from '../../schema/field-cursor.js';

/** Matches a parsed URL's hostname, in which every spelling of an address has one form. */
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~\u0080-\u00ff]*$/;

function validateProviderEndpoint(provider: PluginProvider, cursor: FieldCursor): PluginProvider | Invalid {
  const { protocol, hostname, username, password } = new URL(provider.baseUrl);
  const urlCursor = cursor.child('baseUrl').withCode('provider-url');
  let result: PluginProvider | Invalid = provider;
  if (username || password) {
    result = urlCursor.reject('contains credentials', 'Remove them, and name a variable in keyEnvVar.');
  } else if (protocol === 'http:' && !isLoopbackHostname(hostname)) {
    result = urlCursor.reject(`is plain http to ${quote(hostname)}, which is not loopback`, 'Use https.');
  } else if (protocol === 'http:' && !provider.keyless) {
    result = urlCursor.reject('is plain http for a provider that is not keyless', 'Use https, or set "keyless": true.');
  }
  if (provider.keyEnvVar !== undefined || provider.keyless) return result;
  return cursor
    .withCode('provider-key')
    .reject(
      'has neither keyEnvVar nor keyless, so it would never count as configured',
      'Name the variable that contains its key, or set "keyless": true.',
    );
}

export function provider(): Schema<PluginProvider> {
  const variable = matching(/^[A-Z][A-Z0-9_]{2,63}$/, 'the name of a variable, such as "ACME_API_KEY", never the key');
  const headers = record(
    ignorable(matching(HEADER_NAME, 'an HTTP header name')),
    ignorable(withMetadata(matching(HEADER_VALUE, 'one line of Latin-1 text'), { confidential: true })),
  );
  const shape = z.object({
    id: matching(/^[a-z][a-z0-9-]{1,31}$/, '2 to 32 lower-case letters, digits or hyphens, starting with a letter'),
    label: text,
    kind: z.enum(PROVIDER_KINDS),
    baseUrl: withMetadata(webUrl(), { code: 'provider-url', confidential: true }),
    keyEnvVar: z.optional(withMetadata(variable, { code: 'provider-key', confidential: true })),
    keyless: z.optional(withMetadata(boolean, { code: 'provider-key' })),
    extraHeaders: z.optional(
      withMetadata(headers, { expected: 'an object of HTTP header names and one-line values', confidential: true }),
    ),
  });
  return withRefinement(shape, validateProviderEndpoint);
}
