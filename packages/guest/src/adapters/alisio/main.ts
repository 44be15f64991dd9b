// Embedded in the build of each Alisio plugin.
import type { PluginModule } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';
import { IDENTITY_COMMAND } from '../identity-command.js';
import { createUnsupportedReporter } from '../unsupported-features.js';
import { createApi } from './api.js';
import { createBridge } from './bridge.js';
import * as sdk from './sdk.js';
import type { AlisioExtension } from './ui.js';

interface AlisioPlugin {
  id: string;
  extensions?: Record<string, AlisioExtension>;
  setup(api: object): unknown;
  dispose?(): unknown;
}

const CONTRACT_MEMBERS = ['id', 'version', 'apiVersion', 'name', 'description', 'categories', 'setup', 'dispose'];

const sdkExports = { ...sdk };
// A plugin may read these as it is imported, when it has no API to log with.
const reportUnsupported = createUnsupportedReporter({ log: (_level, message) => console.warn(message) });
for (const name of ['PLUGIN_APP_LIMITS', 'summarizeDecisionEvents'])
  Object.defineProperty(sdkExports, name, {
    get: () => reportUnsupported(`${name} of @alisio/sdk`, 'it is undefined'),
  });

export const modules = { '@alisio/sdk': sdkExports };

/** Serializes the members that the validator checks, including inherited ones. */
function serializeDefaultExport(plugin: unknown): string {
  const members = isRecord(plugin) ? Object.fromEntries(CONTRACT_MEMBERS.map((key) => [key, plugin[key]])) : null;
  return JSON.stringify(members, (_key, value: unknown) => (typeof value === 'function' ? 'function' : value));
}

export function adapt(namespace: Record<string, unknown>): PluginModule {
  const exported = namespace.default;
  // CommonJS that was compiled from a module has its default export one level down.
  const plugin = (isRecord(exported) && exported.__esModule ? exported.default : exported) as AlisioPlugin;
  let hasSetupStarted = false;
  return {
    async activate(native) {
      const { id, foreign } = native.manifest;
      if (foreign?.identityOpen)
        return native.commands.register({ name: IDENTITY_COMMAND, run: () => serializeDefaultExport(plugin) });
      if (plugin.id !== id) throw new Error(`its code now calls itself "${plugin.id}". Give it one fixed id.`);

      const bridge = createBridge(native);
      const api = createApi(bridge);
      hasSetupStarted = true;
      try {
        for (const [point, provider] of Object.entries(plugin.extensions ?? {}))
          api.extensions.register(point, provider);
        await plugin.setup(api);
      } catch (error) {
        bridge.rollBack();
        if (bridge.missingMembers.size === 0) throw error;
        const members = [...bridge.missingMembers].join(', ');
        throw new Error(`setup() failed after it read ${members}, which dev3d does not support`, { cause: error });
      }
      bridge.ready = true;
      return undefined;
    },
    // The host calls this after a failed setup too, and reports the first error whatever happens here.
    deactivate: () => (hasSetupStarted ? plugin.dispose?.() : undefined),
  };
}
