import { join } from 'node:path';
import { createPluginHost, type PluginHost, type PluginHostOptions } from '@dev3d/host';

/** The store collection of installed plugins. */
const INSTALLS_COLLECTION = 'installs';

/**
 * Creates a host for `directory`, with the operator's settings, secrets and grants. It discovers no other plugin, so
 * none is started or sent an event, and an installed copy of this plugin is unaffected.
 */
export function createDevHost(
  directory: string,
  options: Pick<PluginHostOptions, 'workspaceRoot' | 'inspectPort' | 'log' | 'store'>,
): PluginHost {
  const { store, paths } = createPluginHost({ store: options.store });
  return createPluginHost({
    ...options,
    pluginsDir: directory,
    installDir: join(paths.cacheDir, 'nothing-installed'),
    store: {
      ...store,
      keys: async (collection, range) => (collection === INSTALLS_COLLECTION ? [] : store.keys(collection, range)),
      async changes(collection, since) {
        const changes = await store.changes(collection, since);
        return collection === INSTALLS_COLLECTION ? { ...changes, entries: [] } : changes;
      },
    },
    start: 'lazy',
    schedules: false,
  });
}
