import type { Fault } from '@dev3d/guest/protocol/messages';
import { readStoredGuards } from '../store/tool-guards.js';
import type { CallResult, PluginDispatcher } from '../api/dispatcher.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { HostStore } from '../api/store.js';
import type { PluginSet } from '../registry/plugin-set.js';

const createFailure = (fault: Fault, summary: string): CallResult => ({
  ok: false,
  fault,
  content: `${summary}, because the host is read-only and starts no plugin's code.`,
});

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  store: HostStore;
}

/** Overrides the dispatcher's calls for a read-only host, with failures that state the reason. */
export function createReadOnlyCalls(
  dispatcher: PluginDispatcher,
  { lifecycle, plugins, store }: Dependencies,
): Partial<PluginDispatcher> {
  return {
    callTool: (name) => Promise.resolve(createFailure('unavailable', `Tool "${name}" cannot be called`)),
    runCommand: (name) => Promise.resolve(createFailure('unavailable', `Command "${name}" cannot be run`)),
    async callOwnTool(tool, args, options) {
      // A guard that cannot run must not be bypassed. If the store is unreadable, any plugin may be a guard.
      const guards = await lifecycle
        .load()
        .then(() => readStoredGuards(store))
        .catch(() => undefined);
      const guard = plugins.all.find(({ id, status }) => status === 'loaded' && (guards?.has(id) ?? true));
      if (!guard) return dispatcher.callOwnTool(tool, args, options);
      return createFailure('denied', `Tool "${tool.name}" was not run: its guard ${guard.id} cannot be called`);
    },
  };
}
