import { isPluginPackage } from '@dev3d/core/internal';
import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { readAlisioDirectory } from './directory.js';
import { identifyAlisio } from './identity.js';
import { ALISIO_MANIFEST } from './open-manifest.js';
import { isAlisioRegistry, readAlisioRegistry } from './registry.js';
import { readAlisioScript } from './script.js';

export const alisioFormat: PluginFormat = {
  name: 'alisio',
  detect: {
    manifestFile(directory) {
      if (directory.has(ALISIO_MANIFEST) || isPluginPackage(directory)) return true;
      // A package that depends on the SDK is probably a plugin whose keyword is missing, which the reader reports.
      return directory.text('package.json').includes('"@alisio/sdk"');
    },
  },
  read: readAlisioDirectory,
  runtime: 'module',
  adapter: { name: 'alisio', modules: ['@alisio/sdk'] },
  policies: { ...COMMON_FOREIGN_POLICIES, allPermissions: true, anySettings: true, noToolHooks: true },
  readScript: readAlisioScript,
  identify: identifyAlisio,
  readCatalog: (document, file) => (isAlisioRegistry(document) ? readAlisioRegistry(document, file) : undefined),
};
