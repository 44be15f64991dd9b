import { MANIFEST_FILE } from '@dev3d/core/internal';
import type { PluginFormat } from '../plugin-format.js';
import { hasAnyField } from '../plugin-json-fields.js';
import { readDev3dDirectory } from './directory.js';

export const dev3dFormat: PluginFormat = {
  name: 'dev3d',
  detect: {
    distinctiveFields: (directory) => hasAnyField(directory, ['entry', 'contributes']),
    typicalFields: (directory) => hasAnyField(directory, ['id', 'permissions', 'settings']),
    manifestFile: (directory) => directory.has(MANIFEST_FILE),
  },
  read: readDev3dDirectory,
  runtime: 'module',
};
