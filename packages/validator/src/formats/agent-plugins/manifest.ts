import * as z from 'zod/mini';
import { quote } from '../../diagnostics/wording.js';
import { anyText, lenientOptional, matching } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';

const VERSION = '1.0.0';

const exactText = withMetadata(anyText, { verbatim: true });

/** The `$schema` of one of the format's two files. It is only ever compared, never fetched. */
export function getSchemaUrl(file: 'plugin' | 'mcp'): Schema<string> {
  const expectedUrl = `https://agent-plugins.org/schemas/${VERSION}/${file}.schema.json`;
  return withRefinement(withMetadata(exactText, { expected: `"${expectedUrl}"` }), (url, cursor) => {
    if (url === expectedUrl) return url;
    const [, version = VERSION] = /^https:\/\/agent-plugins\.org\/schemas\/([^/]+)\//.exec(url) ?? [];
    const mismatch = `names Agent Plugins ${quote(version)}, but this host implements ${VERSION}`;
    return cursor.reject(version === VERSION ? `is ${quote(url)}` : mismatch, `Use "${expectedUrl}".`);
  });
}

export function manifestSchema() {
  const optionalText = z.optional(exactText);
  const name = matching(
    /^(?=.{1,64}$)[a-z0-9]+(?:(?:-(?!-)|\.(?!\.))+[a-z0-9]+)*$/,
    'up to 64 of a-z, 0-9, "-" and ".", with a letter or digit at both ends and no "--" or ".."',
  );
  const author = z.object({ name: optionalText, email: optionalText, url: optionalText });
  const fields = z.object({
    $schema: withMetadata(getSchemaUrl('plugin'), { code: 'agent-plugins-schema' }),
    name: withMetadata(name, { verbatim: true }),
    version: optionalText,
    description: optionalText,
    author: z.optional(
      withMetadata(author, { closed: true, noNulls: true, expected: 'an object of name, email and url' }),
    ),
    homepage: optionalText,
    repository: optionalText,
    license: optionalText,
    keywords: z.optional(z.array(exactText)),
    extensions: lenientOptional(z.record(z.string(), z.unknown())),
  });
  return withMetadata(fields, { noNulls: true });
}
