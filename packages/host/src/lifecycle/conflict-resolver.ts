import type { CreateLog } from '../api/log.js';
import { isUnapproved } from '../discovery/plugin-locations.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';

/** Handles plugins that claim the same id, tool name or provider. */
export class ConflictResolver {
  /** The instances whose provider conflicts have been logged. */
  readonly #loggedProviderConflicts = new WeakSet<PluginInstance>();

  constructor(private readonly dependencies: { plugins: PluginSet; createLog: CreateLog }) {}

  /**
   * Fails and stops the plugins that the routing table excludes, and logs each plugin's unused provider factories once.
   * It rebuilds the table, so a load that nobody observes calls it once, after all initial starts.
   */
  resolveRoutingConflicts(): void {
    const { plugins, createLog } = this.dependencies;
    const { toolConflicts, providerConflicts } = plugins.routes;
    for (const [plugin, warnings] of providerConflicts) {
      if (this.#loggedProviderConflicts.has(plugin)) continue;
      this.#loggedProviderConflicts.add(plugin);
      for (const warning of warnings) createLog(`plugin:${plugin.manifest.id}`)('warn', warning);
    }
    for (const [plugin, conflict] of toolConflicts) {
      if (plugin.status !== 'loaded') continue;
      plugin.recordError(conflict);
      createLog(`plugin:${plugin.manifest.id}`)('error', conflict);
      void plugin.code?.stop(0, 'its plugin was rejected');
    }
  }

  /** Fails `plugin` if another slot has its id. An unapproved directory cannot keep an id from an approved plugin. */
  checkDuplicateId(plugin: PluginInstance): void {
    const idOwner = this.dependencies.plugins.all.find(
      ({ id, location }) => id === plugin.id && location.slot !== plugin.location.slot,
    );
    if (idOwner && (!isUnapproved(idOwner.location) || isUnapproved(plugin.location))) plugin.markDuplicateId(idOwner);
  }
}

/** Fails each instance whose id an earlier one has. */
export function markDuplicateIds(instances: PluginInstance[]): void {
  const ownersById = new Map<string, PluginInstance>();
  for (const plugin of instances) {
    const idOwner = ownersById.getOrInsert(plugin.id, plugin);
    if (idOwner !== plugin) plugin.markDuplicateId(idOwner);
  }
}
