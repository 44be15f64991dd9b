import type { HostStore } from '../api/store.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { RetryTimer } from './retry-timer.js';
import type { RunExclusive } from './transition.js';

const PROBE_TRANSACTION = {
  writes: [{ collection: 'dev3d/probe', key: 'write', value: { version: 1 } }],
  silent: true,
};

/** Replaces the plugins that failed to start because the store was unavailable, as soon as it is back. */
export class OutageRecovery {
  readonly #retryTimer = new RetryTimer(() => this.#replaceFailedPlugins());
  #isStopped = false;

  constructor(private readonly dependencies: { plugins: PluginSet; store: HostStore; runExclusive: RunExclusive }) {}

  scheduleIfNeeded(plugin: PluginInstance): void {
    if (plugin.awaitsStore && !this.#isStopped) this.#retryTimer.schedule();
  }

  stop(): void {
    this.#isStopped = true;
    this.#retryTimer.reset();
  }

  /** A replacement rejects, and changes nothing, while the store is still unavailable. */
  #replaceFailedPlugins(): void {
    const { plugins, store, runExclusive } = this.dependencies;
    for (const plugin of plugins.all.filter(({ awaitsStore }) => awaitsStore)) {
      runExclusive(plugin.location.slot, async (lock) => {
        if (!plugins.isServed(plugin)) return;
        // A store that can only be read would otherwise restart the plugin at every attempt.
        if (plugin.problems.some(({ details }) => details.isUnwritable)) await store.commit(PROBE_TRANSACTION);
        await lock.replace(plugin.location, {});
      }).catch(() => this.scheduleIfNeeded(plugin));
    }
  }
}
