import type { PluginCommand } from './commands.js';
import type { Completion, CompletionRequest, ModelListing } from './completion.js';
import type { EventType, PluginEvent } from './events.js';
import type { ExtensionPoint, ExtensionProvider } from './extensions.js';
import type { HookHandler, HookPoint } from './hooks.js';
import type { PluginManifest } from './manifest.js';
import type { ProviderFactory } from './providers.js';
import type { ResourceDirectory, ResourceKind } from './resources.js';
import type { ToolSchema } from './schema-types.js';
import type { ChildSessionSpec, SessionInfo, SessionOutcome, SessionStatus } from './sessions.js';
import type { PanelRenderer } from './panels.js';
import type { PluginSchedule } from './schedules.js';
import type { PluginSecrets, PluginSettings } from './declared-values.js';
import type { PluginState, SqlDatabase } from './storage.js';
import type { PluginTool } from './tools.js';
import type { Answers, QuestionsRequest, SelectRequest, TreePanel } from './ui.js';
import type { LogLevel } from './vocabulary.js';

/** Removes a registration. It is idempotent. */
export type Disposer = () => void;

export interface Abortable {
  signal?: AbortSignal;
}

/** Directories of Markdown files, each relative to the plugin's own directory and inside it. */
export interface ResourcesApi {
  /** The directory contains `<name>/SKILL.md` for each skill. Needs the `skills` permission. */
  readonly skills: (directory: string) => Disposer;
  /** The directory contains `<name>.md` for each prompt template. Needs the `skills` permission. */
  readonly prompts: (directory: string) => Disposer;
  /** The directory contains `<name>.md` for each agent definition. Needs the `agents` permission. */
  readonly agents: (directory: string) => Disposer;
  /** The directories of one kind that the loaded plugins have registered. */
  readonly list: (kind: ResourceKind) => ResourceDirectory[];
}

/** The application's models, without their credentials. Needs the `models` permission, and is not for use in `activate`. */
export interface ModelsApi {
  readonly complete: (request: CompletionRequest, options?: Abortable) => Promise<Completion>;
  readonly list: (options?: Abortable) => Promise<ModelListing[]>;
  /** By `provider/model`, or by an id that only one provider has. */
  readonly resolve: (reference: string, options?: Abortable) => Promise<ModelListing>;
}

/** Child sessions. Needs the `agents` permission, and is not for use in `activate`. All but `run` are synchronous. */
export interface SessionsApi {
  readonly spawn: (spec: ChildSessionSpec) => SessionInfo;
  readonly run: (id: string, prompt: string, options?: Abortable) => Promise<SessionOutcome>;
  readonly get: (id: string) => SessionInfo | undefined;
  readonly children: (id: string) => SessionInfo[];
  /** Ids, the parent's first. */
  readonly ancestors: (id: string) => string[];
  /** Returns the number of runs that it stopped, those of descendants included. */
  readonly cancel: (id: string) => number;
  /** Queues text for the session's next turn. */
  readonly enqueue: (id: string, text: string) => void;
  readonly setStatus: (id: string, status: SessionStatus) => void;
}

/** Needs the `ui` permission. In a non-interactive session, a question resolves immediately to undefined. */
export interface UiApi {
  /** Shows a short text until it is replaced, or cleared with undefined. */
  readonly status: (key: string, text: string | undefined, detail?: string) => void;
  readonly panel: (panel: TreePanel) => Disposer;
  readonly select: (request: SelectRequest, options?: Abortable) => Promise<string | undefined>;
  readonly ask: (request: QuestionsRequest, options?: Abortable) => Promise<Answers>;
  /** Brings a session into view, and returns whether it succeeded. */
  readonly open: (sessionId: string) => boolean;
  /** Whether a user is present to answer questions. */
  readonly interactive: () => boolean;
}

/** What `activate` receives. The host disposes every registration when the plugin stops. */
export interface PluginApi {
  readonly manifest: Readonly<PluginManifest>;
  /** Defaults merged with the operator's values. A change restarts the plugin. */
  readonly settings: PluginSettings;
  /** The secrets that the operator has set for this plugin. */
  readonly secrets: PluginSecrets;
  /** The plugin's own directory, which it can read. */
  readonly directory: string;
  /** The working directory. Reading or writing it needs `access.workspace` or a grant. */
  readonly workspaceRoot: string;
  /** A directory that only this plugin writes, and that persists across upgrades. */
  readonly dataDir: string;
  /** Writes to the host's log, under the scope `plugin:<id>`. */
  readonly log: (level: LogLevel, message: string) => void;
  /** Registers a tool under its namespaced name. Needs the `tools` permission. */
  readonly registerTool: <const Schema extends ToolSchema, const Output extends ToolSchema | undefined = undefined>(
    tool: PluginTool<Schema, Output>,
  ) => Disposer;
  /** Subscribes to one type of event. Needs the `events` permission. Without `agents`, only metadata fields are present. */
  readonly on: <Type extends EventType>(type: Type, handler: (event: PluginEvent<Type>) => unknown) => Disposer;
  /** Takes part in a step of the agent's work. Needs the `agents` permission. */
  readonly hook: <Point extends Exclude<HookPoint, 'context'>>(point: Point, handler: HookHandler<Point>) => Disposer;
  /** Adds text to the model's context. Needs the `agents` permission. */
  readonly context: { readonly register: (provider: HookHandler<'context'>) => Disposer };
  /** Needs the `tools` permission. */
  readonly commands: { readonly register: (command: PluginCommand) => Disposer };
  /** Needs the `providers` permission. */
  readonly providers: { readonly register: (factory: ProviderFactory) => Disposer };
  /** Needs the `ui` permission. */
  readonly extensions: {
    readonly register: <Point extends ExtensionPoint>(point: Point, provider: ExtensionProvider<Point>) => Disposer;
  };
  /** Runs work at set times, also while the plugin is stopped. */
  readonly schedules: { readonly register: (schedule: PluginSchedule) => Disposer };
  /** Fills a panel that the manifest declares. Needs the `ui` permission. */
  readonly panels: { readonly register: (panel: PanelRenderer) => Disposer };
  readonly resources: ResourcesApi;
  readonly state: PluginState;
  /** Opens or creates a database, at a path relative to `dataDir`. It is closed when the plugin stops. */
  readonly storage: { readonly sqlite: (path: string) => SqlDatabase };
  readonly models: ModelsApi;
  readonly sessions: SessionsApi;
  readonly ui: UiApi;
}

/** What a plugin's entry module exports. */
export interface PluginModule {
  activate(api: PluginApi): unknown;
  /** Releases the plugin's resources. It also runs after an `activate` that threw. */
  deactivate?(): unknown;
}
