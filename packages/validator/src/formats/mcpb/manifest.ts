import * as z from 'zod/mini';
import { anyText, lenientOptional, matching, record, text, webUrl } from '../../schema/fields.js';
import { withMetadata, withRefinement } from '../../schema/metadata.js';
import { createLaunchFields } from '../server-fields.js';
import { createUserConfigSchema } from '../user-config.js';

const OPEN = { open: true };

function createServerSchema() {
  const { command, args, env } = createLaunchFields();
  const override = z.object({ command: z.optional(command), args: z.optional(args), env: z.optional(env) });
  return z.object({
    type: z.enum(['node', 'python', 'binary', 'uv']),
    entry_point: text,
    mcp_config: z.optional(
      z.object({ ...override.shape, command, platform_overrides: z.optional(record(anyText, override)) }),
    ),
  });
}

export function createMcpbSchema() {
  const manifestVersion = z.optional(matching(/^0\.[1-4]$/, 'a version from "0.1" to "0.4"'));
  const platforms = withRefinement(z.array(text), (listed, cursor) =>
    listed.length === 0 || listed.includes(process.platform)
      ? listed
      : cursor.reject(`does not include this platform, ${process.platform}`, 'Use a bundle for this platform.'),
  );
  const hostMetadata = z.object({ id: matching(/^[\w][\w.-]{0,199}$/, 'letters, digits, ".", "_" and "-"') });
  const fields = z.object({
    manifest_version: manifestVersion,
    dxt_version: manifestVersion,
    name: matching(/[A-Za-z\d]/, 'a name with a letter or digit'),
    display_name: lenientOptional(text),
    version: text,
    description: anyText,
    author: lenientOptional(withMetadata(z.object({ name: anyText }), OPEN)),
    homepage: lenientOptional(webUrl()),
    license: lenientOptional(anyText),
    server: createServerSchema(),
    user_config: z.optional(createUserConfigSchema()),
    compatibility: z.optional(withMetadata(z.object({ platforms: z.optional(platforms) }), OPEN)),
    prompts: z.optional(z.array(z.unknown())),
    _meta: z.optional(withMetadata(z.object({ dev3d: z.optional(hostMetadata) }), OPEN)),
  });
  return withMetadata(fields, OPEN);
}

export type McpbManifest = z.output<ReturnType<typeof createMcpbSchema>>;
