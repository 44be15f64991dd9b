import { API_VERSION } from '@dev3d/core';
import { HOST_VERSION, isCompatibleApiVersion } from '@dev3d/core/internal';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import * as z from 'zod/mini';
import { quote } from '../../diagnostics/wording.js';
import { number, text } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';

const MAX_RANGE_LENGTH = 256;

export function apiVersion(): Schema<string> {
  const asText = withMetadata(text, { expected: `"${API_VERSION}"` });
  const input = withMetadata(z.union([asText, number]), {
    code: 'api-version',
    description: `The version of the plugin contract. Its major must be ${API_VERSION}.`,
    choose: (value) => (typeof value === 'number' ? number : asText),
  });
  return withRefinement(input, (value, cursor) => {
    const version = String(value);
    if (!isCompatibleApiVersion(version)) {
      const mismatch = `is ${quote(value)}, but this host implements API ${API_VERSION}`;
      return cursor.reject(mismatch, `Use "${API_VERSION}", or a host that implements the plugin's API.`);
    }
    if (typeof value === 'number') {
      cursor.report(
        'api-version-number',
        `is the number ${value}; it was read as text`,
        `Write "${version}", in quotes.`,
      );
    }
    return version;
  });
}

export function engines(): Schema<{ dev3d?: string }> {
  const expected = `a semver range, such as ">=${HOST_VERSION}"`;
  const range = withRefinement(withMetadata(text, { expected }), (value, cursor) => {
    if (value.length > MAX_RANGE_LENGTH || validRange(value) === null) {
      return cursor.reject(`is ${quote(value)}`, `Use ${expected}.`);
    }
    if (satisfies(HOST_VERSION, value, { includePrerelease: true })) return value;
    return cursor
      .withCode('engines-mismatch')
      .reject(
        `is ${quote(value)}, but this is dev3d ${HOST_VERSION}`,
        'Use a dev3d in that range, or widen the range.',
      );
  });
  return withMetadata(z.object({ dev3d: z.optional(range) }), {
    code: 'engines',
    description: 'The versions of dev3d that the plugin runs on.',
  });
}
