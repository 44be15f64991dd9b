import { getPublicToolName } from '@dev3d/core/internal';
import { getRegistrationKey, type McpServerRegistration } from '@dev3d/guest/protocol/registrations';
import type { PluginInstance } from './plugin-instance.js';
import type { PluginSet } from './plugin-set.js';
import type { Route, RoutingTable } from './routing-table.js';

const QUALIFIED_PREFIX = 'dev3d://servers/';

/** One MCP server, with the lists of all of its registrations. */
export type ServerRoute = Route<'mcp-server'>;

export interface ResolvedUri {
  route: ServerRoute;
  /** The server's own URI. */
  uri: string;
}

const CATALOG_BY_ROUTES = new WeakMap<RoutingTable, McpCatalog>();

function getUriPrefix(pluginId: string, server: string): string {
  return `${QUALIFIED_PREFIX}${[pluginId, server].map((part) => encodeURIComponent(part.toWellFormed())).join('/')}/`;
}

function listServerRoutes(
  plugin: PluginInstance,
  { toolConflicts }: RoutingTable,
  userId: string | undefined,
): ServerRoute[] {
  const { code, manifest, status } = plugin;
  if (!code || status !== 'loaded' || toolConflicts.has(plugin)) return [];
  return code
    .listRegistrations(userId)
    .filter((registration) => registration.kind === 'mcp-server')
    .map((registration) => ({ plugin, code, key: getRegistrationKey(manifest, registration), registration }));
}

function mergeRegistrations(first: McpServerRegistration, next: McpServerRegistration): McpServerRegistration {
  return {
    ...first,
    instructions: first.instructions ?? next.instructions,
    prompts: first.prompts.concat(next.prompts),
    resources: first.resources.concat(next.resources),
    resourceTemplates: first.resourceTemplates.concat(next.resourceTemplates),
  };
}

/** Maps prompt names and resource URIs to MCP servers. */
export class McpCatalog {
  readonly servers: ServerRoute[];
  /** By namespaced name. Of two prompts with one name, the first is used. */
  readonly prompts = new Map<string, { route: ServerRoute; prompt: McpServerRegistration['prompts'][number] }>();
  readonly #serverByPrefix = new Map<string, ServerRoute>();
  readonly #serversByUri = new Map<unknown, Set<ServerRoute>>();
  /** By the text of a template before its first variable. */
  readonly #serversByTemplatePrefix = new Map<string, Set<ServerRoute>>();

  /** The routing table is replaced on every change of a plugin, so it is the cache key. */
  static fromPlugins(plugins: PluginSet, userId?: string): McpCatalog {
    const routes = plugins.getRoutes(userId);
    return CATALOG_BY_ROUTES.getOrInsertComputed(
      routes,
      () => new McpCatalog(plugins.all.flatMap((plugin) => listServerRoutes(plugin, routes, userId))),
    );
  }

  private constructor(routes: ServerRoute[]) {
    for (const route of routes) {
      const prefix = getUriPrefix(route.plugin.id, route.registration.server);
      const first = this.#serverByPrefix.get(prefix);
      this.#serverByPrefix.set(
        prefix,
        first ? { ...first, registration: mergeRegistrations(first.registration, route.registration) } : route,
      );
    }
    this.servers = [...this.#serverByPrefix.values()];
    for (const route of this.servers) {
      const { toolPrefix, prompts, resources, resourceTemplates } = route.registration;
      for (const prompt of prompts)
        this.prompts.getOrInsert(getPublicToolName(route.plugin.manifest, toolPrefix + String(prompt.name)), {
          route,
          prompt,
        });
      for (const { uri } of resources) this.#serversByUri.getOrInsert(uri, new Set()).add(route);
      for (const { uriTemplate } of resourceTemplates) {
        const [templatePrefix = ''] = String(uriTemplate).split('{');
        this.#serversByTemplatePrefix.getOrInsert(templatePrefix, new Set()).add(route);
      }
    }
  }

  /** Returns each server that a URI or a URI template may belong to. More than one means that it is ambiguous. */
  resolveUri(uri: string): ResolvedUri[] {
    if (!uri.startsWith('dev3d:')) return this.#findOwners(uri).map((route) => ({ route, uri }));
    const match = [...this.#serverByPrefix].find(([prefix]) => uri.startsWith(prefix));
    return match ? [{ route: match[1], uri: uri.slice(match[0].length) }] : [];
  }

  /** Returns a server's `uri` unchanged if it resolves to only that server, and otherwise qualifies it. */
  toPublicUri(pluginId: string, server: string, uri: string): string {
    const prefix = getUriPrefix(pluginId, server);
    const route = this.#serverByPrefix.get(prefix);
    // A client cannot read from a server that has no resources, so it fetches such a link itself.
    if (!route?.registration.supports.resources) return uri;
    const owners = uri.startsWith('dev3d:') ? [] : this.#findOwners(uri);
    const isWebLink = /^https?:/.test(uri) && !this.#serversByUri.has(uri) && !owners.includes(route);
    return isWebLink || (owners.length === 1 && owners[0] === route) ? uri : prefix + uri;
  }

  #findOwners(uri: string): ServerRoute[] {
    const listingServers = this.#serversByUri.get(uri);
    if (listingServers) return [...listingServers];
    const [longestMatch] = [...this.#serversByTemplatePrefix]
      .filter(([prefix]) => uri.startsWith(prefix))
      .sort(([left], [right]) => right.length - left.length);
    if (longestMatch) return [...longestMatch[1]];
    // A server need not list every resource, but a URI is not sent to several servers to find its owner.
    const candidates = this.servers.filter(({ registration }) => registration.supports.resources);
    return candidates.length === 1 ? candidates : [];
  }
}
