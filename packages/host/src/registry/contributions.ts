import type {
  ActiveContributions,
  Contributed,
  PluginContributions,
  ResourceEntries,
  ResourceDirectory,
  ResourceKind,
} from '@dev3d/core';
import { PANEL_LIMITS } from '@dev3d/core/internal';
import { isResource } from '@dev3d/guest/protocol/registrations';
import { listDeclaredResources } from './declared-resources.js';
import type { PluginInstance } from './plugin-instance.js';
import type { RoutingTable } from './routing-table.js';

type DataKind = Exclude<keyof PluginContributions, 'toolNames'>;
type DeclaredContributions = { [Kind in DataKind]: Contributed<PluginContributions[Kind][number]>[] } & Pick<
  ActiveContributions,
  'prompts' | 'agents'
>;

/** Several times faster than adding the key after a spread. */
const withPluginId = <Entry extends object>(pluginId: string, entry: Entry): Contributed<Entry> => ({
  pluginId,
  ...entry,
});

function listResources({ code }: PluginInstance, kind: ResourceKind): { directory: string; entries: object[] }[] {
  return (code?.registrations ?? []).flatMap(
    (registration) => (isResource(registration) && registration.kind === kind && registration.scanResult) || [],
  );
}

export function listContributionEntries<Kind extends ResourceKind>(
  plugin: PluginInstance,
  kind: Kind,
): Contributed<ResourceEntries[Kind]>[] {
  const scannedEntries = listResources(plugin, kind).flatMap(({ entries }) => entries as ResourceEntries[Kind][]);
  return scannedEntries.map((entry) => withPluginId(plugin.id, entry));
}

export function listResourceDirectories(plugins: PluginInstance[], kind: ResourceKind): ResourceDirectory[] {
  return plugins
    .filter(({ status }) => status === 'loaded')
    .flatMap((plugin) => listResources(plugin, kind).map(({ directory }) => ({ pluginId: plugin.id, directory })));
}

/** Uses one pass, because accessing each of thousands of manifests costs more than copying its entries. */
function collectDeclared(plugins: PluginInstance[]): DeclaredContributions {
  const declared: Omit<DeclaredContributions, 'prompts' | 'agents'> = {
    providers: [],
    models: [],
    skills: [],
    routingRules: [],
    roleTemplates: [],
    pipelines: [],
    uiPanels: [],
  };
  const lists = Object.entries(declared) as [DataKind, object[]][];
  const prompts: ActiveContributions['prompts'] = [];
  const agents: ActiveContributions['agents'] = [];
  for (const plugin of plugins) {
    const { id, manifest } = plugin;
    const resources = manifest.foreign?.resources && listDeclaredResources(plugin);
    const contributes = resources ? { ...manifest.contributes, skills: resources.skills } : manifest.contributes;
    for (const [kind, list] of lists) for (const entry of contributes[kind]) list.push(withPluginId(id, entry));
    if (!resources) continue;
    for (const prompt of resources.prompts) prompts.push(withPluginId(id, prompt));
    for (const agent of resources.agents) agents.push(withPluginId(id, agent));
  }
  return { ...declared, prompts, agents };
}

export function listToolInfos(routes: RoutingTable['tools']): ActiveContributions['tools'] {
  return [...routes].map(([name, { plugin, registration }]) => {
    const { description, parameters, effect, title, outputSchema, mcp } = registration;
    const tool = { name, description, parameters, effect, pluginId: plugin.id };
    // Only the MCP runtime has validated `mcp`.
    if (plugin.manifest.entry === undefined) return { ...tool, title, outputSchema, mcp };
    return title === undefined && !outputSchema ? tool : { ...tool, title, outputSchema };
  });
}

/** Recomputed from the loaded plugins on each call, so that a disabled plugin leaves no stale entry. */
export function collectContributions(plugins: PluginInstance[], routes: RoutingTable): ActiveContributions {
  const loaded = plugins.filter(({ status }) => status === 'loaded');
  const withCode = loaded.filter(({ code }) => code);
  const declared = collectDeclared(loaded);
  const providers = new Map<string, ActiveContributions['providers'][number]>();
  for (const provider of declared.providers) providers.getOrInsert(provider.id, provider);
  const tools = listToolInfos(routes.tools);
  return {
    providers: [...providers.values()],
    models: declared.models,
    skills: [...declared.skills, ...withCode.flatMap((plugin) => listContributionEntries(plugin, 'skills'))],
    tools,
    toolNames: tools.map(({ name }) => name),
    toolOwners: Object.fromEntries(tools.map(({ name, pluginId }) => [name, pluginId])),
    routingHints: declared.routingRules,
    roleTemplates: declared.roleTemplates,
    pipelines: declared.pipelines,
    uiPanels: declared.uiPanels,
    providerFactories: [...routes.providers].map(([id, { plugin, registration }]) => {
      const { kind, name, ...metadata } = registration;
      return { id, ...metadata, pluginId: plugin.id };
    }),
    prompts: [...declared.prompts, ...withCode.flatMap((plugin) => listContributionEntries(plugin, 'prompts'))],
    agents: [...declared.agents, ...withCode.flatMap((plugin) => listContributionEntries(plugin, 'agents'))],
    commands: [...routes.commands].map(([name, { plugin, registration }]) => {
      const { kind, ...metadata } = registration;
      return { ...metadata, name, pluginId: plugin.id };
    }),
    renderedPanels: [...routes.widgets.values()].map(({ plugin, registration }) => {
      const { minRefreshMs, maxRefreshMs, defaultRefreshMs } = PANEL_LIMITS;
      const refreshMs = Math.min(maxRefreshMs, Math.max(minRefreshMs, registration.refreshMs ?? defaultRefreshMs));
      return { id: registration.name, refreshMs, pluginId: plugin.id };
    }),
    treePanels: [...routes.panels].map(([id, { plugin, registration }]) => {
      const { title, hasActions } = registration;
      return { id, title, hasActions, pluginId: plugin.id };
    }),
    extensions: routes.extensions.map(({ plugin, registration }) => {
      const { point, name, priority } = registration;
      return { point, id: name, priority, pluginId: plugin.id };
    }),
  };
}
