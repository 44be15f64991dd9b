import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { findSkillPaths, NAME_FILE, readSkillsDirectory } from './directory.js';

export const skillsFormat: PluginFormat = {
  name: 'skills',
  detect: {
    manifestFile: (directory) => directory.has(NAME_FILE),
    defaultPaths: (directory) => findSkillPaths(directory).length > 0,
  },
  read: readSkillsDirectory,
  runtime: 'mcp',
  policies: COMMON_FOREIGN_POLICIES,
};
