import { MANIFEST_FILE } from '@dev3d/core/internal';
import { CLAUDE_MANIFEST } from '../claude-plugin/manifest.js';
import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { hasAnyField, readPluginJsonFields } from '../plugin-json-fields.js';
import { readAgentPlugin } from './directory.js';

export const agentPluginsFormat: PluginFormat = {
  name: 'agent-plugins',
  detect: {
    schemaUrl(directory) {
      const { $schema } = readPluginJsonFields(directory);
      return typeof $schema === 'string' && $schema.includes('agent-plugins.org');
    },
    layout(directory) {
      if (!directory.has(MANIFEST_FILE) || hasAnyField(directory, ['apiVersion'])) return false;
      if (directory.has(CLAUDE_MANIFEST)) return false;
      return directory.has('mcp.json') || directory.has('skills');
    },
  },
  read: readAgentPlugin,
  runtime: 'mcp',
  policies: COMMON_FOREIGN_POLICIES,
};
