import { FORMAT_FILES } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { anyText, matching, record, text } from '../../schema/fields.js';
import { withMetadata } from '../../schema/metadata.js';
import { access } from '../dev3d/access.js';
import { createLaunchFields } from '../server-fields.js';
import { createUserConfigSchema } from '../user-config.js';

export const [SERVER_DEFINITION_FILE] = FORMAT_FILES['mcp-server'].manifests;

export function createDefinitionSchema() {
  const { command, args, env, value } = createLaunchFields();
  const stdio = z.object({ type: z.literal('stdio'), command, args, env, cwd: z.optional(value) });
  const headers = record(matching(/^[\w!#$%&'*+.^`|~-]+$/, 'the name of an HTTP header'), value);
  const remote = z.object({ type: z.enum(['streamable-http', 'sse']), url: value, headers });
  return z.object({
    formatVersion: withMetadata(z.literal(1), { expected: 'the number 1, or upgrade dev3d' }),
    id: matching(/^\w[\w.-]{0,199}$/, 'letters, digits, ".", "_" and "-"'),
    /** The prefix of its tools' names. */
    name: matching(/^[\w-]{1,64}$/, 'at most 64 letters, digits, "_" and "-"'),
    version: text,
    description: anyText,
    server: withMetadata(z.union([stdio, remote]), {
      choose: (server) => (isRecord(server) && server.type === 'stdio' ? stdio : remote),
    }),
    /** The npm package in the bundle. `script` is the path of its executable, which precedes `server.args`. */
    package: z.optional(z.object({ name: text, integrity: text, script: text, bin: z.optional(text) })),
    /** The values that `${user_config.KEY}` refers to. */
    options: createUserConfigSchema(),
    access: access(),
    /** Stored as the operator's grants at each add, because only those may resolve to private addresses. */
    hosts: z.array(text),
  });
}

/** The content of `mcp-server.json`. It contains no credential. */
export type ServerDefinition = z.output<ReturnType<typeof createDefinitionSchema>>;
