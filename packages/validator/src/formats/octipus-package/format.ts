import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { PACKAGE_MANIFEST, readOctipusPackage } from './directory.js';

export const octipusPackageFormat: PluginFormat = {
  name: 'octipus-package',
  detect: { manifestFile: (directory) => directory.has(PACKAGE_MANIFEST) },
  read: readOctipusPackage,
  runtime: 'mcp',
  policies: COMMON_FOREIGN_POLICIES,
};
