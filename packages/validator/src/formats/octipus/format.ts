import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { hasAnyField } from '../plugin-json-fields.js';
import { readOctipusDirectory } from './directory.js';

export const octipusFormat: PluginFormat = {
  name: 'octipus',
  detect: {
    distinctiveFields: (directory) =>
      hasAnyField(directory, ['main']) && hasAnyField(directory, ['tools', 'capabilities']),
    typicalFields: (directory) => hasAnyField(directory, ['main', 'tools', 'capabilities']),
  },
  read: readOctipusDirectory,
  runtime: 'module',
  adapter: { name: 'octipus', modules: ['@octipus/plugin-sdk', '@/core/agent/hooks'] },
  policies: COMMON_FOREIGN_POLICIES,
};
