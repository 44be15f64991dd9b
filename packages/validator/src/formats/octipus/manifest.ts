import * as z from 'zod/mini';
import { quote } from '../../diagnostics/wording.js';
import { anyText, lenientOptional, matching, text } from '../../schema/fields.js';
import { withMetadata, withRefinement } from '../../schema/metadata.js';
import { entryPath } from '../entry.js';

function apiVersion() {
  const expected = 'three numbers, such as "1.0.0"';
  const version = withRefinement(matching(/^\d+\.\d+\.\d+/, expected), (declared, cursor) => {
    const [major, minor] = declared.split('.').map(Number);
    if (major === 1 && minor === 0) return declared;
    const mismatch = `is ${quote(declared)}, but this host implements Octipus's API 1.0.0`;
    return cursor.reject(mismatch, 'Use the same major version, and a minor one that is not newer.');
  });
  return withMetadata(version, { code: 'octipus-api-version' });
}

function createSchema() {
  const label = matching(/^\P{Cc}{1,214}$/u, 'one line of text that is not empty, of at most 214 characters');
  const anything = z.optional(z.unknown());
  const secrets = withMetadata(z.record(z.string(), text), {
    expected: 'an object of config keys, each with the name of its vault entry',
  });
  const fields = z.object({
    name: label,
    version: label,
    description: anyText,
    author: lenientOptional(anyText),
    main: entryPath(),
    apiVersion: z.optional(apiVersion()),
    capabilities: z.optional(
      withMetadata(z.object({ tools: anything, commands: anything, events: anything }), { open: true }),
    ),
    tools: anything,
    secrets: z.optional(secrets),
  });
  return withMetadata(fields, { open: true });
}

let cachedSchema: ReturnType<typeof createSchema> | undefined;

export function manifestSchema(): ReturnType<typeof createSchema> {
  return (cachedSchema ??= createSchema());
}
