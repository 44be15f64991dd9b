import * as z from 'zod/mini';
import { MAX_PATH_LENGTH } from '../../plugin-directory.js';
import { anyText, boolean, lenientOptional, matching } from '../../schema/fields.js';
import { withMetadata, withRefinement } from '../../schema/metadata.js';
import { PLUGIN_NAME, PLUGIN_NAME_RULE } from '../directory-name.js';
import { createUserConfigSchema } from '../user-config.js';

export const CLAUDE_MANIFEST = '.claude-plugin/plugin.json';

export function manifestSchema() {
  const optionalText = z.optional(anyText);
  const anyValue = z.optional(z.unknown());
  const path = z.string().check(z.maxLength(MAX_PATH_LENGTH));
  const pathOrPaths = withMetadata(z.union([path, z.array(path)]), {
    expected: 'a path such as "./skills", or a list of paths',
  });
  const paths = z.optional(withRefinement(pathOrPaths, (value) => [value].flat()));
  const pathOrObject = z.union([path, z.record(z.string(), z.unknown())]);
  const configuration = z.optional(
    withMetadata(z.union([pathOrObject, z.array(pathOrObject)]), { expected: 'a path, an object, or a list of them' }),
  );
  return z.object({
    $schema: anyValue,
    name: matching(PLUGIN_NAME, PLUGIN_NAME_RULE),
    displayName: optionalText,
    version: optionalText,
    description: optionalText,
    author: lenientOptional(withMetadata(z.object({ name: optionalText }), { open: true })),
    homepage: optionalText,
    repository: anyValue,
    license: optionalText,
    keywords: anyValue,
    metadata: anyValue,
    defaultEnabled: z.optional(boolean),
    skills: paths,
    commands: paths,
    agents: paths,
    hooks: configuration,
    mcpServers: configuration,
    userConfig: z.optional(createUserConfigSchema()),
    lspServers: anyValue,
    workflows: anyValue,
    outputStyles: anyValue,
    themes: anyValue,
    monitors: anyValue,
    experimental: anyValue,
    channels: anyValue,
    dependencies: anyValue,
  });
}

export type ClaudeManifest = Partial<z.output<ReturnType<typeof manifestSchema>>>;
