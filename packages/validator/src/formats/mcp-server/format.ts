import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { SERVER_DEFINITION_FILE } from './definition.js';
import { readServerPlugin } from './directory.js';

export const mcpServerFormat: PluginFormat = {
  name: 'mcp-server',
  detect: { manifestFile: (directory) => directory.has(SERVER_DEFINITION_FILE) },
  read: readServerPlugin,
  runtime: 'mcp',
  policies: COMMON_FOREIGN_POLICIES,
};
