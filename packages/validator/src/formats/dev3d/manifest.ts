import { CONTRIBUTION_PERMISSIONS, PERMISSIONS } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { anyText, lenientOptional, matching, text, webUrl } from '../../schema/fields.js';
import { withMetadata, withRefinement } from '../../schema/metadata.js';
import { entryPath } from '../entry.js';
import { access } from './access.js';
import { apiVersion, engines } from './compatibility.js';
import { contributes } from './contributes.js';
import { secrets, settings } from './settings.js';

const PLUGIN_ID = /^(?=.{1,64}$)[a-z0-9][a-z0-9-]*(?:\.[a-z0-9][a-z0-9-]*)+$/;
const VERSION = /^(?=.{1,128}$)(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}(?:-[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*)?$/;

function createSchema() {
  return z.object({
    $schema: lenientOptional(anyText),
    id: withMetadata(matching(PLUGIN_ID, 'lower-case reverse-DNS of at most 64 characters, such as "acme.notes"'), {
      code: 'plugin-id',
    }),
    name: withMetadata(text, { code: 'plugin-name', description: 'The display name.' }),
    version: withMetadata(matching(VERSION, 'a version such as "1.2.3" or "1.2.3-beta.1"'), { code: 'plugin-version' }),
    description: withMetadata(text, { code: 'plugin-description', description: 'What the plugin does.' }),
    apiVersion: apiVersion(),
    author: lenientOptional(anyText),
    homepage: lenientOptional(webUrl()),
    license: lenientOptional(anyText),
    entry: z.optional(
      withMetadata(entryPath(), {
        description: 'The module that exports activate(api). Without it a plugin is only data.',
      }),
    ),
    permissions: z._default(
      withMetadata(
        withRefinement(z.array(z.enum(PERMISSIONS)), (listed) => [...new Set(listed)]),
        { code: 'permission', description: 'What the plugin may do, for the operator to read before enabling it.' },
      ),
      [],
    ),
    settings: z._default(z.lazy(settings), []),
    contributes: z.prefault(contributes(), {}),
    access: z.optional(z.lazy(access)),
    secrets: z.optional(z.lazy(secrets)),
    activation: z.optional(
      withMetadata(z.enum(['startup', 'onDemand']), {
        code: 'activation',
        description: 'onDemand starts the code at its first call or subscribed event, rather than at startup.',
      }),
    ),
    engines: z.optional(z.lazy(engines)),
  });
}

let cachedSchema: ReturnType<typeof createSchema> | undefined;

/** Built at first use, to keep it out of process startup. */
export function manifestSchema(): ReturnType<typeof createSchema> {
  return (cachedSchema ??= withMetadata(createSchema(), {
    misplaced: new Map([
      ...Object.keys(CONTRIBUTION_PERMISSIONS).map((key) => [key, `"${key}" inside "contributes"`] as const),
      ['tools', '"toolNames" inside "contributes"'],
      ['contributions', '"contributes"'],
      ['main', '"entry"'],
    ]),
  }));
}
