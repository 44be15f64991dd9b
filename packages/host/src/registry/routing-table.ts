import type { HookPoint } from '@dev3d/core';
import { receivesEventContent } from '@dev3d/guest/protocol/event-metadata';
import {
  isGuard,
  getRegistrationKey,
  getPublicName,
  type RegistrationKind,
  type RegistrationByKind,
  type Registration,
} from '@dev3d/guest/protocol/registrations';
import { getToolKey } from '../store/disabled-tools.js';
import type { PluginCode } from './plugin-code.js';
import type { PluginInstance } from './plugin-instance.js';

export interface HandlerTarget {
  plugin: PluginInstance;
  code: PluginCode;
  key: string;
}

export interface Route<Kind extends RegistrationKind> extends HandlerTarget {
  registration: RegistrationByKind<Kind>;
}

export interface Subscriber {
  code: PluginCode;
  receivesContent: boolean;
}

/** Maps each public name to its handler, and each event and hook point to its subscribers. */
export interface RoutingTable {
  tools: Map<string, Route<'tool'>>;
  /** The tools that the operator has disabled. They are not in `tools`. */
  disabledTools: Map<string, Route<'tool'>>;
  commands: Map<string, Route<'command'>>;
  /** Of two plugins with one id, the first is used. */
  providers: Map<string, Route<'provider'>>;
  panels: Map<string, Route<'panel'>>;
  widgets: Map<string, Route<'widgets'>>;
  schedules: Map<string, Route<'schedule'>>;
  /** In the order in which they are tried. */
  extensions: Route<'extension'>[];
  subscribers: Map<string, Subscriber[]>;
  hooks: Map<HookPoint, PluginInstance[]>;
  /** Loaded plugins that are starting or have never run, so that their registrations are not final. */
  pending: PluginInstance[];
  /** Whether a loaded plugin has a tool hook, or is pending and could register one. */
  mayHaveGuards: boolean;
  /** Enabled plugins in error, any of which may have been a guard. */
  failed: PluginInstance[];
  /** The error of each plugin that is excluded because an earlier plugin has one of its tool names. */
  toolConflicts: Map<PluginInstance, string>;
  /** One warning for each provider factory whose id an earlier plugin has. */
  providerConflicts: Map<PluginInstance, string[]>;
}

/** Returns an error if a plugin in another slot already has one of this plugin's tool names. */
export function findToolConflict(plugin: PluginInstance, tools: RoutingTable['tools']): string | undefined {
  for (const [name, tool] of plugin.tools) {
    const existing = tools.get(name);
    if (!existing || existing.plugin.location.slot === plugin.location.slot) continue;
    return `tool "${name}" is already registered. "${existing.registration.name}" of ${existing.plugin.id} and "${tool.name}" of ${plugin.id} both become that name; rename one, or disable one plugin.`;
  }
  return undefined;
}

function appendIfNotLast<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = lists.get(key);
  if (!items) lists.set(key, [item]);
  else if (items.at(-1) !== item) items.push(item);
}

function addRoute(routes: RoutingTable, plugin: PluginInstance, code: PluginCode, registration: Registration): void {
  const name = getPublicName(plugin.manifest, registration);
  const key = getRegistrationKey(plugin.manifest, registration);
  switch (registration.kind) {
    case 'tool':
      routes.tools.set(name, { plugin, code, key, registration });
      return;
    case 'command':
      routes.commands.set(name, { plugin, code, key, registration });
      return;
    case 'provider': {
      const owner = routes.providers.getOrInsert(name, { plugin, code, key, registration }).plugin;
      if (owner === plugin) return;
      const warning = `provider factory "${name}" is not used: ${owner.id} has the same id and receives its requests. Disable one plugin, or change the id.`;
      return appendIfNotLast(routes.providerConflicts, plugin, warning);
    }
    case 'panel':
      routes.panels.set(name, { plugin, code, key, registration });
      return;
    case 'widgets':
      routes.widgets.set(name, { plugin, code, key, registration });
      return;
    case 'schedule':
      routes.schedules.set(name, { plugin, code, key, registration });
      return;
    case 'extension':
      routes.extensions.push({ plugin, code, key, registration });
      return;
    case 'event':
      return appendIfNotLast(routes.subscribers, name, {
        code,
        receivesContent: receivesEventContent(plugin.manifest),
      });
    case 'hook':
      routes.mayHaveGuards ||= isGuard(registration);
      return appendIfNotLast(routes.hooks, registration.point, plugin);
  }
}

/** Orders by descending priority, then by plugin id. */
function compareExtensions(a: Route<'extension'>, b: Route<'extension'>): number {
  if (a.registration.priority !== b.registration.priority) return b.registration.priority - a.registration.priority;
  if (a.plugin.id === b.plugin.id) return 0;
  return a.plugin.id < b.plugin.id ? -1 : 1;
}

function moveDisabledTools({ tools, disabledTools }: RoutingTable, disabledToolKeys: ReadonlySet<string>): void {
  for (const [name, route] of tools) {
    if (!disabledToolKeys.has(getToolKey(route.plugin.configuration.storageKey, route.registration.name))) continue;
    tools.delete(name);
    disabledTools.set(name, route);
  }
}

/** Of two plugins with the same tool name, the later one is excluded entirely. No plugin is modified. */
export function buildRoutingTable(plugins: PluginInstance[], disabledToolKeys: ReadonlySet<string>): RoutingTable {
  const routes: RoutingTable = {
    tools: new Map(),
    disabledTools: new Map(),
    commands: new Map(),
    providers: new Map(),
    panels: new Map(),
    widgets: new Map(),
    schedules: new Map(),
    extensions: [],
    subscribers: new Map(),
    hooks: new Map(),
    pending: [],
    mayHaveGuards: false,
    failed: [],
    toolConflicts: new Map(),
    providerConflicts: new Map(),
  };
  for (const plugin of plugins) {
    const { code } = plugin;
    const conflict = code && findToolConflict(plugin, routes.tools);
    if (conflict !== undefined) routes.toolConflicts.set(plugin, conflict);
    // Checking a failed plugin needs the store, so one that awaits it and cannot be a guard must not block other calls.
    const isExempt = plugin.awaitsStore && !plugin.mayGuardTools;
    if (conflict !== undefined || (plugin.status === 'error' && !isExempt)) routes.failed.push(plugin);
    if (conflict !== undefined || plugin.status !== 'loaded' || !code) continue;
    if (plugin.isPending) {
      routes.pending.push(plugin);
      routes.mayHaveGuards ||= plugin.mayGuardTools;
    }
    for (const registration of code.registrations ?? []) addRoute(routes, plugin, code, registration);
  }
  routes.extensions.sort(compareExtensions);
  if (disabledToolKeys.size > 0) moveDisabledTools(routes, disabledToolKeys);
  return routes;
}
