import type { PluginSkill } from './roles.js';

/** The entry type of each kind of resource directory. */
export interface ResourceEntries {
  skills: PluginSkill;
  prompts: PromptTemplate;
  agents: AgentDefinition;
}

export type ResourceKind = keyof ResourceEntries;

export interface ResourceDirectory {
  pluginId: string;
  /** Absolute. */
  directory: string;
}

/** A Markdown file in a registered `prompts` directory. */
export interface PromptTemplate {
  name: string;
  description: string;
  argumentHint?: string;
  body: string;
}

/** A Markdown file in a registered `agents` directory. */
export interface AgentDefinition {
  name: string;
  description: string;
  instructions: string;
  /** Absent where the file does not narrow them. */
  tools?: string[];
  model?: string;
}
