import { getToolNamePrefix } from '@dev3d/core/internal';
import { getPublicName, getRegistrationKey } from '@dev3d/guest/protocol/registrations';
import { getToolKey } from '../../store/disabled-tools.js';
import type { PluginInstance } from '../plugin-instance.js';
import type { RoutingTable } from '../routing-table.js';

const MAX_CACHED_TABLES = 1_000;

/** The routing tables of users, derived from one table of the host. */
export class UserRoutes {
  /** The loaded plugins whose MCP servers run for each user. */
  readonly plugins: PluginInstance[];
  readonly #tables = new Map<string, RoutingTable>();

  constructor(
    private readonly hostRoutes: RoutingTable,
    plugins: PluginInstance[],
    private readonly disabledToolKeys: ReadonlySet<string>,
  ) {
    this.plugins = plugins.filter(
      (plugin) => plugin.status === 'loaded' && plugin.code?.users?.servers && !hostRoutes.toolConflicts.has(plugin),
    );
  }

  get(userId: string): RoutingTable {
    if (this.plugins.length === 0) return this.hostRoutes;
    if (this.#tables.size > MAX_CACHED_TABLES) this.#tables.clear();
    return this.#tables.getOrInsertComputed(userId, () => this.#buildTable(userId));
  }

  invalidate(userId: string): void {
    this.#tables.delete(userId);
  }

  /** What the servers list without a user is the operator's own, so the user's lists replace it. */
  #buildTable(userId: string): RoutingTable {
    const { hostRoutes } = this;
    const copySharedRoutes = <Route extends { plugin: PluginInstance }>(routes: Map<string, Route>) =>
      new Map([...routes].filter(([, { plugin }]) => !this.plugins.includes(plugin)));
    const tools = copySharedRoutes(hostRoutes.tools);
    const disabledTools = copySharedRoutes(hostRoutes.disabledTools);
    const commands = copySharedRoutes(hostRoutes.commands);
    for (const plugin of this.plugins) {
      const { code, manifest } = plugin;
      if (!code) continue;
      for (const registration of code.listRegistrations(userId)) {
        const name = getPublicName(manifest, registration);
        const target = { plugin, code, key: getRegistrationKey(manifest, registration) };
        if (registration.kind === 'command') commands.getOrInsert(name, { ...target, registration });
        if (registration.kind !== 'tool' || tools.has(name) || disabledTools.has(name)) continue;
        const routes = this.#isDisabled(plugin, name, registration.name) ? disabledTools : tools;
        routes.set(name, { ...target, registration });
      }
    }
    return { ...hostRoutes, tools, disabledTools, commands };
  }

  #isDisabled(plugin: PluginInstance, publicName: string, ownName: string): boolean {
    return [ownName, toLocalToolName(plugin, publicName)].some((name) =>
      this.disabledToolKeys.has(getToolKey(plugin.configuration.storageKey, name)),
    );
  }
}

/** The operator switches a tool by this name if only users' servers list it. */
export const toLocalToolName = ({ manifest }: PluginInstance, publicName: string): string =>
  publicName.slice(getToolNamePrefix(manifest).length);
