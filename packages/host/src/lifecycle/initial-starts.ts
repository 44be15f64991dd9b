import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { runWithConcurrency } from '@dev3d/utils/queues';
import { settlesWithin } from '@dev3d/utils/timers';
import type { CreateLog } from '../api/log.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { listWarnings } from '../registry/records.js';

/** Limits concurrent starts, so that CPU contention does not exceed `activationMs`. */
const START_CONCURRENCY = { maxConcurrency: availableParallelism() * 2, slowTaskMs: 400 };
/** Measured from the latest start that finished, so that CPU contention does not make every plugin count as slow. */
const SLOW_START_MS = 3_000;
/** Replaces `SLOW_START_MS` while no plugin can serve calls yet. */
const FIRST_START_MS = 10_000;
/** The longest that the other starts wait for those that a call has requested. */
const REQUESTED_START_MS = 1_000;

interface Dependencies {
  plugins: PluginSet;
  createLog: CreateLog;
  isClosed: () => boolean;
  /** Called when the start of a plugin that is still served has succeeded or failed. */
  onStartSettled: (plugin: PluginInstance) => void;
}

/** Starts the plugins that a host finds when it loads, and waits for those starts. */
export class InitialStarts {
  constructor(private readonly dependencies: Dependencies) {}

  async startAll(instances: PluginInstance[]): Promise<void> {
    const { plugins, onStartSettled } = this.dependencies;
    const starts = instances.map((plugin) => {
      const { promise, resolve } = Promise.withResolvers<undefined>();
      plugin.initialStart = promise;
      return { plugin, resolve };
    });
    if (instances.length > START_CONCURRENCY.maxConcurrency) await this.#waitForRequestedStarts(instances);
    await runWithConcurrency(starts, START_CONCURRENCY, ({ plugin, resolve }) =>
      this.#start(plugin).finally(() => {
        plugin.initialStart = undefined;
        plugins.invalidateRoutes();
        resolve(undefined);
        if (plugins.isServed(plugin)) onStartSettled(plugin);
      }),
    );
  }

  /** Waits until each initial start has finished or counts as slow. */
  async waitForAllFastStarts(): Promise<void> {
    for (;;) {
      const starts = new Map<PluginInstance, Promise<void>>();
      for (const plugin of this.dependencies.plugins.all)
        if (plugin.initialStart && plugin.isPending && !plugin.isSlow) starts.set(plugin, plugin.initialStart);
      if (starts.size === 0) return;
      await this.waitForFastStart(starts);
    }
  }

  /** Waits until one of the starts has finished, or until all of them count as slow. */
  async waitForFastStart(starts: Map<PluginInstance, Promise<void>>): Promise<void> {
    const { plugins, createLog } = this.dependencies;
    const canServe = plugins.all.some(({ status, code }) => status === 'loaded' && (!code || code.registrations));
    if (await settlesWithin(canServe ? SLOW_START_MS : FIRST_START_MS, Promise.race(starts.values()))) return;
    for (const plugin of starts.keys()) {
      if (plugin.isSlow || !plugin.isPending) continue;
      plugin.isSlow = true;
      createLog('host')('warn', `${plugin.id} is still starting. Its tools are available once it has started.`);
    }
  }

  /** Leaves the CPU to the plugins of the calls that loaded the host, which determine its time to a first result. */
  async #waitForRequestedStarts(instances: PluginInstance[]): Promise<void> {
    await setImmediate();
    const requestedStarts = instances.flatMap(({ code }) => (code?.hasRunner ? [code.start()] : []));
    await settlesWithin(REQUESTED_START_MS, Promise.all(requestedStarts));
  }

  async #start(plugin: PluginInstance): Promise<void> {
    const { plugins, createLog, isClosed } = this.dependencies;
    if (isClosed() || plugin.status !== 'loaded' || !plugins.isServed(plugin)) return;
    const loggedWarnings = new Set(listWarnings(plugin));
    await plugin.code?.start();
    if (plugin.manifest.activation === 'onDemand') await plugin.code?.runner.stopIfIdle();
    if (plugin.code?.isStopped) return;
    const log = createLog(`plugin:${plugin.manifest.id}`);
    for (const warning of listWarnings(plugin)) if (!loggedWarnings.has(warning)) log('warn', warning);
  }
}
