import type { CommandHook } from './command-hooks.js';
import type { AgentDefinition, PromptTemplate } from './resources.js';
import type { ModelSpec, PluginProvider, RoutingRule } from './models.js';
import type { UiPanelContribution } from './panels.js';
import type { Pipeline, PluginSkill, Role } from './roles.js';
import type { PluginAccess } from './access.js';
import type { PluginServer } from './servers.js';
import type { SettingField, ValueScope } from './settings.js';
import type { PluginPermission } from './vocabulary.js';

export type { PluginFormatName } from './formats.js';

/** Converts an entry that was written for another host into one that exports `activate`. */
export interface EntryAdapter {
  /** The adapter's directory in `packages/guest/src/adapters`. */
  name: 'octipus' | 'alisio';
  /** The module specifiers of the original host that the adapter implements. */
  modules: string[];
}

/** The policies in which a format can differ from the native one. An absent policy means the native behaviour. */
export interface FormatPolicies {
  /** The manifest has no `access` field, so a denial suggests only a grant by the operator. */
  operatorGrantsAccess?: true;
  /** A plugin that declares no secrets accepts any secret, as an environment variable. */
  undeclaredSecrets?: true;
  /** The manifest has no `contributes.toolNames`, so an undeclared tool causes no warning. */
  noToolNamesField?: true;
  /** An invalid resource directory causes a warning instead of an error. */
  optionalResources?: true;
  /** Event types are not checked for misspellings of the built-in types. */
  customEventTypes?: true;
  /** The format's API cannot register tool hooks, even with the `agents` permission. */
  noToolHooks?: true;
  /** The format has no permissions, so the plugin has all of them. */
  allPermissions?: true;
  /** The format declares no settings, so the operator may set any key to any JSON value. */
  anySettings?: true;
}

/** How a plugin of another format differs from a native one. Code tests these traits, never the format's name. */
export interface ForeignTraits extends FormatPolicies {
  /** `mcp` if `servers` provide the tools. The default, `module`, runs the manifest's `entry`. */
  runtime?: 'module' | 'mcp';
  /** The prefix of each tool name. Without it, tools are namespaced like those of a native plugin. */
  toolPrefix?: string;
  adapter?: EntryAdapter;
  /** JSON that the format's reader passes to its adapter. */
  adapterData?: unknown;
  /** The MCP servers that provide its tools, instead of an entry. */
  servers?: PluginServer[];
  /** Processes that the host starts at hook points. */
  commandHooks?: CommandHook[];
  /** Prompt templates and agents that are read with the manifest, instead of being registered by code. */
  resources?: { prompts: PromptTemplate[]; agents: AgentDefinition[] };
  /** The source of each `${name}` in the text of its skills, prompts and agents. `directory` is the plugin's. */
  textPlaceholders?: Record<string, 'directory' | { setting: string }>;
  /** The timeout of a call that specifies none. */
  callMs?: number;
  /** The id and version are in the code; those in the manifest are placeholders until a host imports the entry. */
  identityOpen?: true;
}

export interface PluginContributions {
  providers: PluginProvider[];
  models: ModelSpec[];
  skills: PluginSkill[];
  roleTemplates: Role[];
  pipelines: Pipeline[];
  routingRules: RoutingRule[];
  uiPanels: UiPanelContribution[];
  /** The tools that the code will register, by their own names, so that an operator can read them first. */
  toolNames: string[];
}

/** The permission that discloses each kind of contribution. */
export const CONTRIBUTION_PERMISSIONS = {
  providers: 'providers',
  models: 'models',
  skills: 'skills',
  roleTemplates: 'agents',
  pipelines: 'pipelines',
  routingRules: 'routing',
  uiPanels: 'ui',
  toolNames: 'tools',
} as const satisfies Record<keyof PluginContributions, PluginPermission>;

export function createEmptyContributions(): PluginContributions {
  const lists = Object.keys(CONTRIBUTION_PERMISSIONS).map((key) => [key, []]);
  return Object.fromEntries(lists) as PluginContributions;
}

/** The authorization server that issues a secret, by the authorization code flow with PKCE. */
export interface OAuthConfig {
  authorizationUrl: string;
  tokenUrl: string;
  scopes?: string[];
  /** A public client, for hosts whose operator supplies none. */
  clientId?: string;
  /** How a client secret is sent. Default: `client_secret_basic`. */
  clientAuthMethod?: 'client_secret_basic' | 'client_secret_post';
}

/** A value that the operator supplies and only this plugin receives, as `api.secrets[key]`. */
export interface SecretField {
  key: string;
  label: string;
  required?: boolean;
  /** A user's secret is in `ctx.secrets` during that user's calls, and never in `api.secrets`. */
  scope?: ValueScope;
  /** Makes it a fresh access token, in `ctx.secrets` only. It is then required by default. */
  oauth?: OAuthConfig;
}

/** A manifest after validation: trimmed, capped, and with every list present. */
export interface PluginManifest {
  id: string;
  name: string;
  version: string;
  description: string;
  apiVersion: string;
  author?: string;
  homepage?: string;
  license?: string;
  /** The module that exports `activate`, relative to the plugin's directory. Without it a plugin is only data. */
  entry?: string;
  permissions: PluginPermission[];
  settings: SettingField[];
  contributes: PluginContributions;
  access?: PluginAccess;
  secrets?: SecretField[];
  /** Defaults to `startup`. An `onDemand` plugin starts at its first call or subscribed event. */
  activation?: 'startup' | 'onDemand';
  engines?: { dev3d?: string };
  /** Set by the reader of another format, and never by a file. */
  foreign?: ForeignTraits;
}
