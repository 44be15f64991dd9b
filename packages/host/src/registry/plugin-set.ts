import { basename } from 'node:path';
import { formatSuggestion } from '@dev3d/core/internal';
import { HostError } from '../api/errors.js';
import { createOptionError } from '../api/option-problem.js';
import type { PluginInstance } from './plugin-instance.js';
import { buildRoutingTable, type RoutingTable } from './routing-table.js';
import { UserRoutes } from './users/user-routes.js';

/** The plugins that a host serves now, by slot, in the order in which they were found. */
export class PluginSet {
  /** A change takes effect when the routes are invalidated. */
  disabledToolKeys: ReadonlySet<string> = new Set();
  #plugins = new Map<string, PluginInstance>();
  #routes: RoutingTable | undefined;
  #userRoutes: UserRoutes | undefined;
  #nextChange: PromiseWithResolvers<void> | undefined;
  /** Instances that are starting or stopping, and so may have a process without being served. */
  readonly #transitioning = new Set<PluginInstance>();

  /** `searchedDirectories` are named in the error for an unknown id. */
  constructor(
    private readonly searchedDirectories: string[],
    private readonly onRoutesChange: () => void,
  ) {}

  get all(): PluginInstance[] {
    return [...this.#plugins.values()];
  }

  /** Cached until the next change. */
  get routes(): RoutingTable {
    return (this.#routes ??= buildRoutingTable(this.all, this.disabledToolKeys));
  }

  get userRoutes(): UserRoutes {
    return (this.#userRoutes ??= new UserRoutes(this.routes, this.all, this.disabledToolKeys));
  }

  /** Returns `routes` with the tools and commands of the user's own MCP servers. */
  getRoutes(userId: string | undefined): RoutingTable {
    return userId === undefined ? this.routes : this.userRoutes.get(userId);
  }

  invalidateRoutes(): void {
    this.#userRoutes = undefined;
    this.#routes = undefined;
    this.onRoutesChange();
  }

  get(slot: string): PluginInstance | undefined {
    return this.#plugins.get(slot);
  }

  /** False once another instance has replaced `plugin`, or its slot has been removed. */
  isServed(plugin: PluginInstance): boolean {
    return this.#plugins.get(plugin.location.slot) === plugin;
  }

  /** Finds by id, or else by directory name, for a plugin whose manifest is unreadable. Throws if there is no match. */
  find(id: string): PluginInstance {
    const all = this.all;
    const plugin =
      all.find((candidate) => candidate.id === id) ?? all.find(({ location }) => basename(location.directory) === id);
    if (plugin) return plugin;
    const ids = all.map((candidate) => candidate.id);
    const suggestion = formatSuggestion(id, ids);
    if (suggestion) throw new HostError('unknown-plugin', `No plugin has the id "${id}".${suggestion}`);
    const message = `No plugin has the id "${id}". Plugins are read from ${this.searchedDirectories.join(' and ')}.`;
    throw createOptionError('unknown-plugin', message, 'pluginsDir');
  }

  /** Resolves at the next call of `notifyChange`. */
  waitForChange(): Promise<void> {
    return (this.#nextChange ??= Promise.withResolvers()).promise;
  }

  /** Invalidates the routes, and resolves the promise of `waitForChange`. */
  notifyChange(): void {
    this.invalidateRoutes();
    this.#nextChange?.resolve();
    this.#nextChange = undefined;
  }

  /** Tracks an instance that is about to start, so that closing the host finds it. */
  trackStarting(plugin: PluginInstance): void {
    this.#transitioning.add(plugin);
  }

  /** Serves a plugin in place of its slot's earlier version. */
  set(plugin: PluginInstance): void {
    this.#transitioning.delete(plugin);
    this.#plugins.set(plugin.location.slot, plugin);
    this.invalidateRoutes();
  }

  delete(slot: string): void {
    this.#plugins.delete(slot);
    this.invalidateRoutes();
  }

  /** Replaces all served plugins with `plugins`. */
  reset(plugins: PluginInstance[]): void {
    this.#plugins = new Map();
    this.invalidateRoutes();
    for (const plugin of plugins) this.set(plugin);
  }

  /** Stops an instance that is not served, after waiting up to `waitMs` for its calls. */
  async retire(plugin: PluginInstance, waitMs: number, reason: string): Promise<void> {
    this.#transitioning.add(plugin);
    await plugin.code?.stop(waitMs, reason);
    this.#transitioning.delete(plugin);
  }

  /** Returns the instances that are starting or stopping: all, or those of `slot`. */
  listStartingOrStopping(slot?: string): PluginInstance[] {
    return [...this.#transitioning].filter(({ location }) => slot === undefined || location.slot === slot);
  }
}
