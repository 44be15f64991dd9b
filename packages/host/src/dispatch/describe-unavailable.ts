import { formatRemediation } from '@dev3d/core';
import { formatCommand, formatSuggestion, getPublicToolName, getToolNamePrefix } from '@dev3d/core/internal';
import { listOutages } from '../registry/outages.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';

export function matchesToolPrefix({ manifest }: PluginInstance, name: string): boolean {
  return name.startsWith(getToolNamePrefix(manifest));
}

/** Describes why a plugin is not loaded, and the command that enables it. */
export function describeInactivePlugin({ id, manifest, needsRequiredConfiguration, state }: PluginInstance): string {
  // That error names its own command, which also starts the plugin.
  if (state.status === 'error' && needsRequiredConfiguration) return `${manifest.id} is in error: ${state.error}`;
  const reason = state.status === 'error' ? `is in error: ${state.error}\nTo try again` : 'is disabled. To turn it on';
  return `${manifest.id} ${reason}, run: ${formatRemediation({ action: 'enable', pluginId: id })}`;
}

/** Describes why no tool has `name`, and suggests a similar name. */
export function describeUnknownTool(name: string, plugins: PluginSet, isClosed: boolean, userId?: string): string {
  if (isClosed) return `Tool "${name}" cannot be called, because the host is closed.`;
  const { all } = plugins;
  const routes = plugins.getRoutes(userId);
  if (routes.disabledTools.has(name))
    return `Tool "${name}" is disabled. To enable it, run: ${formatCommand('tool', 'enable', name)}`;
  const owner = all.find((plugin) => plugin.status !== 'loaded' && matchesToolPrefix(plugin, name));
  if (owner) return `Tool "${name}" is not available, because ${describeInactivePlugin(owner)}`;
  const declaredNames = all
    .filter(({ status }) => status === 'loaded')
    .flatMap(({ manifest }) =>
      manifest.contributes.toolNames.map((localName) => [getPublicToolName(manifest, localName), localName] as const),
    );
  const localNames = new Map([
    ...declaredNames,
    ...[...routes.tools].map(([publicName, route]) => [publicName, route.registration.name] as const),
  ]);
  localNames.delete(name);
  const [suggestedName] = [...localNames].find(([, localName]) => localName === name) ?? [];
  const hint =
    suggestedName === undefined ? formatSuggestion(name, localNames.keys()) : ` Did you mean "${suggestedName}"?`;
  const outages = all
    .filter((plugin) => matchesToolPrefix(plugin, name) && (userId === undefined || !plugin.code?.users?.servers))
    .flatMap((plugin) => listOutages(plugin).map((outage) => `\nIn ${plugin.id}, ${outage}`));
  return `There is no tool "${name}".${hint}${outages.join('')}`;
}
