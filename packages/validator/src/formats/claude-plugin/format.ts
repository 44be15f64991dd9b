import type { PluginDirectory } from '../../plugin-directory.js';
import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { readClaudePlugin } from './directory.js';
import { CLAUDE_MANIFEST } from './manifest.js';

/** Skills alone are the `skills` format, and `.mcp.json` alone is a client's configuration. */
function hasDefaultComponents(directory: PluginDirectory): boolean {
  const containsMarkdown = (path: string): boolean =>
    directory.listEntries(path).some((name) => /(?<!^readme)\.md$/i.test(name));
  if (['commands', 'agents'].some(containsMarkdown)) return true;
  if (directory.has('hooks/hooks.json') || directory.has('.lsp.json')) return true;
  return directory.has('.mcp.json') && (directory.has('skills') || directory.has('SKILL.md'));
}

export const claudePluginFormat: PluginFormat = {
  name: 'claude-plugin',
  detect: {
    manifestFile: (directory) => directory.has(CLAUDE_MANIFEST),
    // A skill may keep its own Markdown files in a directory named `agents`.
    defaultPaths: (directory) =>
      (!directory.has('SKILL.md') || directory.has('.mcp.json')) && hasDefaultComponents(directory),
  },
  read: readClaudePlugin,
  runtime: 'mcp',
  policies: COMMON_FOREIGN_POLICIES,
};
