import type { PluginStatus } from '@dev3d/core';
import { createQueue } from '@dev3d/utils/queues';
import type { HostStore } from '../api/store.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { DISABLED_TOOLS, parseToolKey } from '../store/disabled-tools.js';

interface Dependencies {
  store: HostStore;
  plugins: PluginSet;
  emitPluginUpdate: (pluginId: string, status: PluginStatus) => void;
}

/** Returns the function that applies the stored list of disabled tools to the routes. It restarts no plugin. */
export function createToolSwitchRefresher({ store, plugins, emitPluginUpdate }: Dependencies): () => Promise<void> {
  // Reads are queued, so that an older list never replaces a newer one.
  const enqueue = createQueue();
  return () =>
    enqueue(async () => {
      const keys = new Set(await store.keys(DISABLED_TOOLS));
      const changedKeys = [...keys.symmetricDifference(plugins.disabledToolKeys)];
      if (changedKeys.length === 0) return;
      plugins.disabledToolKeys = keys;
      plugins.notifyChange();
      const storageKeys = new Set(changedKeys.map((key) => parseToolKey(key).storageKey));
      for (const { id, status, configuration } of plugins.all)
        if (storageKeys.has(configuration.storageKey)) emitPluginUpdate(id, status);
    });
}
