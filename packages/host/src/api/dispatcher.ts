import type {
  ActiveContributions,
  AfterCompaction,
  AgentStart,
  BeforeCompaction,
  CompactionAddition,
  ContextRequest,
  Contributed,
  EventInput,
  ExtensionPoint,
  ExtensionSignatures,
  ModelChunk,
  ModelRequest,
  PluginEvent,
  ProvidedModel,
  ProviderValues,
  SearchHit,
  SessionHookInput,
  StatusEntry,
  ToolCaller,
  ToolEffect,
  ToolProgress,
  ToolResult,
  TraceContext,
  TreeAction,
  TreeNode,
  Disposer,
  Problem,
} from '@dev3d/core';
import type { Fault } from '@dev3d/guest/protocol/messages';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { HostServices } from './services.js';
import type { WaitFor } from './options.js';
import type { McpCallClient, McpToolResult } from './mcp.js';
import type { ListingOptions } from './users.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** Counted from the call, so it includes starting an `onDemand` plugin. Progress does not extend it. Hooks have their own timeouts. */
  timeoutMs?: number;
  /** Reaches the plugin, the guards, and any service that they use for this call. */
  caller?: ToolCaller;
  /** Identifies the call in logs, spans and the audit log. Default: a new id. */
  callId?: string;
  /** The parent of the call's span, such as a remote caller's. Default: the active span. */
  traceContext?: TraceContext;
  /** Receives the sampling requests, elicitation requests and logs that an MCP server sends because of this call. */
  mcpClient?: McpCallClient;
}

export interface ToolCallOptions extends CallOptions {
  onProgress?: (progress: ToolProgress) => void;
  /** Called before the tool runs if a guard changed `args`. A returned string denies the call, as its `content`. */
  reviewChangedArguments?: (args: unknown) => Promise<string | undefined>;
  /** Replaces the host's `callMs`, which progress restarts. `timeoutMs` and a plugin's own `callMs` override it. */
  progressTimeoutMs?: number;
}

export interface ProviderOptions extends CallOptions {
  /** For the factory's `fields`. Those of the kind `secret` are redacted from then on. */
  values?: ProviderValues;
}

export type HookOptions = Omit<CallOptions, 'timeoutMs'>;

export interface CallResult extends ToolResult {
  /** Present if the host, and not the tool, produced the result. A tool's own `ok: false` has none. */
  fault?: Fault;
  /** Present if an MCP server returned more than one text block. A guard that changes the result removes it. */
  mcp?: McpToolResult;
  /** Present if a hook replaced `content` and kept `structured`, which a model then does not receive. */
  isContentReplaced?: true;
  /** The causes of a failure that have a code. Absent if there is none. */
  problems?: Problem[];
}

/** One of the application's own tools. */
export interface OwnTool {
  name: string;
  effect: ToolEffect;
  /** Receives the arguments after the guards' changes, so validate them here. A throw becomes a failed result. */
  run(args: unknown): ToolResult | Promise<ToolResult>;
}

/** A handler that failed and was skipped. It is in the log already. */
export interface HandlerFailure {
  pluginId: string;
  point: string;
  error: string;
}

export interface Outcome {
  failures: HandlerFailure[];
}

/** Text for a model's context, in the order of the plugins. None is empty. */
export interface Injections extends Outcome {
  texts: Contributed<{ text: string }>[];
}

export interface CompactionPlan extends Outcome {
  instructions: Contributed<{ text: string }>[];
  /** Values to extract along with the summary. */
  fields: Contributed<{ name: string; description: string }>[];
  /** Where a plugin wrote the summary itself. */
  summary?: string;
}

/** The points that an application runs. None rejects because of a plugin. Tool hooks run inside `callTool`. */
export interface Hooks {
  /** Returns the whole system prompt: `preamble`, which no plugin is sent, followed by the rest as the handlers changed it. */
  agentStart(
    start: AgentStart & { preamble: string },
    options?: HookOptions,
  ): Promise<Outcome & { systemPrompt: string }>;
  context(request: ContextRequest, options?: HookOptions): Promise<Injections>;
  sessionStart(session: SessionHookInput, options?: HookOptions): Promise<Injections>;
  sessionEnd(session: SessionHookInput, options?: HookOptions): Promise<Outcome>;
  beforeCompaction(compaction: BeforeCompaction, options?: HookOptions): Promise<CompactionPlan>;
  /** Takes the plan's `fields` and all that was `extracted` for them; each plugin is sent only its own. */
  afterCompaction(
    compaction: AfterCompaction & Pick<CompactionPlan, 'fields'>,
    options?: HookOptions,
  ): Promise<Injections & { reports: Contributed<Required<Pick<CompactionAddition, 'report'>>>[] }>;
}

export interface ExtensionOutcome<Point extends ExtensionPoint> extends Outcome {
  /** Absent where no provider worked: use the application's default. Lines are safe for the terminal described. */
  answer?: Contributed<{ id: string; value: Point extends 'websearch' ? SearchHit[] : string[] }>;
}

export interface FinishedCall {
  kind: 'tool' | 'command';
  name: string;
  callId: string;
  /** Absent for the application's own tools, and for a name that nothing has. */
  pluginId?: string;
  ok: boolean;
  fault?: Fault;
  /** Guards included. */
  durationMs: number;
  caller?: ToolCaller;
}

/** A listener that throws is logged, and has no other effect. */
export interface Observer {
  /** Every emitted event, redacted, whether or not a plugin subscribed to it. */
  event?: (event: PluginEvent) => void;
  call?: (call: FinishedCall) => void;
  /** `statuses()` has changed. */
  status?: () => void;
}

/** How an application uses what the loaded plugins offer. Every result is validated and redacted. */
export interface PluginDispatcher {
  /** Redacts logs, errors and events. It contains every plugin's secrets, and an application can add its own. */
  readonly redactor: Pick<Redactor, 'add' | 'remove' | 'redact' | 'redactValue' | 'slice' | 'createStream'>;
  /** With a `userId`, call `learn` with it first. */
  contributions: (options?: ListingOptions) => ActiveContributions;
  /** Loads the host, and runs the code that a lazy host has never run, so that `contributions()` is complete. */
  learn: (options?: ListingOptions & { waitFor?: Exclude<WaitFor, 'none'> }) => Promise<void>;
  /** Calls a tool by its namespaced name, between the tool hooks. It never rejects: any fault is `ok: false`. */
  callTool: (name: string, args?: unknown, options?: ToolCallOptions) => Promise<CallResult>;
  /** Runs one of the application's own tools between the same hooks. It never rejects. */
  callOwnTool: (tool: OwnTool, args: unknown, options?: HookOptions) => Promise<CallResult>;
  /** Runs `<plugin id>:<name>`, or a bare name that only one plugin has. It never rejects. */
  runCommand: (name: string, text?: string, options?: CallOptions) => Promise<CallResult>;
  hooks: Hooks;
  /**
   * Streams a response from a provider factory, ending with one `done`. It throws where the provider fails. Leaving the
   * loop cancels the call.
   */
  streamModel: (providerId: string, request: ModelRequest, options?: ProviderOptions) => AsyncIterable<ModelChunk>;
  /** Lists a provider factory's models; none where it cannot list them. It rejects where the provider fails. */
  providerModels: (providerId: string, options?: ProviderOptions) => Promise<ProvidedModel[]>;
  /** Tries a point's providers in order until one works. */
  useExtension: <Point extends ExtensionPoint>(
    point: Point,
    input: ExtensionSignatures[Point]['input'],
    options?: HookOptions,
  ) => Promise<ExtensionOutcome<Point>>;
  /** What the running plugins show now. */
  statuses: () => Contributed<StatusEntry>[];
  /** Runs the code of one of `contributions().renderedPanels`. `createPanels` validates and caches what it returns. */
  renderPanel: (pluginId: string, panelId: string, options?: CallOptions) => Promise<unknown[]>;
  /** Reads one of `contributions().treePanels`, for the session in `caller`. It rejects where the plugin fails. */
  treeNodes: (panelId: string, options?: CallOptions) => Promise<TreeNode[]>;
  treeAction: (panelId: string, action: TreeAction, nodeId: string, options?: CallOptions) => Promise<void>;
  /** Offers services to plugins until it is disposed. For each service, the latest binding handles requests. */
  bind: (services: HostServices) => Disposer;
  /** Sends an event to observers, and to the plugins that subscribed to its type, with secrets redacted. */
  emit: (event: EventInput) => void;
  observe: (observer: Observer) => Disposer;
}
