import type { CommandInfo } from './commands.js';
import type { ExtensionInfo } from './extensions.js';
import type { ModelSpec, PluginProvider, RoutingRule } from './models.js';
import type { UiPanelContribution } from './panels.js';
import type { ProviderFactoryInfo } from './providers.js';
import type { AgentDefinition, PromptTemplate } from './resources.js';
import type { Pipeline, PluginSkill, Role } from './roles.js';
import type { JsonSchema } from './schema-types.js';
import type { TreePanelInfo } from './ui.js';
import type { ToolEffect } from './vocabulary.js';

/** A contribution, with the plugin that it came from. */
export type Contributed<Entry> = Entry & { pluginId: string };

export interface ToolInfo {
  /** Namespaced. */
  name: string;
  description: string;
  parameters: JsonSchema;
  effect: ToolEffect;
  title?: string;
  /** The schema of a result's `structured`. */
  outputSchema?: JsonSchema;
  /** The other fields of an MCP server's definition, such as `annotations` and `_meta`, as the server wrote them. */
  mcp?: Record<string, unknown>;
}

/** Everything that the loaded plugins contribute, in the order in which the plugins were found. */
export interface ActiveContributions {
  providers: Contributed<PluginProvider>[];
  /** The panels of `uiPanels` that their plugin's code fills. */
  renderedPanels: Contributed<{ id: string; refreshMs: number }>[];
  /** Providers that are a plugin's code. A model belongs to one by its `providerId`. */
  providerFactories: Contributed<ProviderFactoryInfo>[];
  models: Contributed<ModelSpec>[];
  /** From manifests, and from registered directories of `SKILL.md` files. */
  skills: Contributed<PluginSkill>[];
  prompts: Contributed<PromptTemplate>[];
  agents: Contributed<AgentDefinition>[];
  tools: Contributed<ToolInfo>[];
  toolNames: string[];
  /** Plugin ids, by namespaced tool name. */
  toolOwners: Record<string, string>;
  commands: Contributed<CommandInfo>[];
  routingHints: Contributed<RoutingRule>[];
  roleTemplates: Contributed<Role>[];
  pipelines: Contributed<Pipeline>[];
  uiPanels: Contributed<UiPanelContribution>[];
  treePanels: Contributed<TreePanelInfo>[];
  /** In the order in which they are tried. */
  extensions: Contributed<ExtensionInfo>[];
}
