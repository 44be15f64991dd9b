import {
  API_VERSION,
  type CommandHook,
  type ForeignTraits,
  type PluginManifest,
  type PluginPermission,
  type PluginServer,
} from '@dev3d/core';
import { COMMAND_HOOK_POINTS, createEmptyContributions } from '@dev3d/core/internal';
import type { UserConfig } from '../user-config.js';
import type { ClaudeManifest } from './manifest.js';
import type { MarkdownComponents } from './markdown-components.js';

interface CodeComponents {
  servers?: PluginServer[];
  commandHooks?: CommandHook[];
  values?: UserConfig;
}

/** Secrets are omitted, because a model reads the text. */
function listTextPlaceholders(values: UserConfig | undefined): ForeignTraits['textPlaceholders'] {
  const settingSources = Object.entries(values?.placeholders ?? {}).flatMap(([name, source]) =>
    'setting' in source ? [[name, { setting: source.setting }] as const] : [],
  );
  return { CLAUDE_PLUGIN_ROOT: 'directory', ...Object.fromEntries(settingSources) };
}

export function createPluginManifest(
  fields: ClaudeManifest & { name: string },
  { skills, prompts, agents }: Omit<MarkdownComponents, 'diagnostics'>,
  { servers = [], commandHooks = [], values }: CodeComponents = {},
): PluginManifest {
  const { name, displayName, version, description = '', author, homepage, license } = fields;
  const componentCounts: [PluginPermission, number][] = [
    ['skills', skills.length + prompts.length],
    ['tools', servers.length],
    ['agents', agents.length + commandHooks.length],
  ];
  const hasToolHooks = commandHooks.some(({ event }) => COMMAND_HOOK_POINTS[event].startsWith('tool.'));
  return {
    id: name,
    name: displayName || name,
    version: version || '0.0.0',
    description,
    apiVersion: API_VERSION,
    ...(author?.name && { author: author.name }),
    ...(homepage !== undefined && /^https?:\/\//.test(homepage) && { homepage }),
    ...(license !== undefined && { license }),
    permissions: componentCounts.filter(([, count]) => count > 0).map(([permission]) => permission),
    settings: values?.settings ?? [],
    ...(values?.secrets.length && { secrets: values.secrets }),
    contributes: { ...createEmptyContributions(), skills },
    foreign: {
      // Providers reject a dot in a tool name.
      toolPrefix: `${name.replaceAll('.', '_')}__`,
      servers,
      commandHooks,
      resources: { prompts, agents },
      textPlaceholders: listTextPlaceholders(values),
      ...(!hasToolHooks && { noToolHooks: true }),
    },
  };
}
