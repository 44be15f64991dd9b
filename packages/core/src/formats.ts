export const MANIFEST_FILE = 'plugin.json';

interface FormatFiles {
  /** The paths whose presence marks a directory as a plugin, for discovery and in archives. */
  manifests: readonly string[];
  /** Other files that define the plugin. Like the manifests, they are packed even if an ignore file lists them. */
  definitions?: readonly string[];
}

/** Every plugin format. Its reader is the directory of the same name in the validator's `formats`. */
export const FORMAT_FILES = {
  dev3d: { manifests: [MANIFEST_FILE] },
  octipus: { manifests: [MANIFEST_FILE] },
  'agent-plugins': { manifests: [MANIFEST_FILE], definitions: ['mcp.json'] },
  'octipus-package': { manifests: ['octipus-plugin.json'] },
  alisio: { manifests: ['alisio-plugin.json'], definitions: ['package.json'] },
  'mcp-server': { manifests: ['mcp-server.json'] },
  mcpb: { manifests: ['manifest.json'] },
  'claude-plugin': { manifests: ['.claude-plugin/plugin.json'], definitions: ['.mcp.json', 'hooks/hooks.json'] },
  skills: { manifests: ['SKILL.md', 'dev3d-skills.json'] },
} as const satisfies Record<string, FormatFiles>;

export type PluginFormatName = keyof typeof FORMAT_FILES;

/** The paths whose presence marks a directory as a plugin. */
export const MANIFEST_FILES: readonly string[] = [
  ...new Set(Object.values(FORMAT_FILES).flatMap(({ manifests }): readonly string[] => manifests)),
];

/** Returns the paths of the files that define a plugin of `format`. */
export function listDefinitionFiles(format: PluginFormatName): string[] {
  const { manifests, definitions = [] }: FormatFiles = FORMAT_FILES[format];
  return [...manifests, ...definitions];
}
