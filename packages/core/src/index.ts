export type { WorkspaceLevel, NetworkHost, PluginAccess, HostPattern } from './access.js';
export type { CatalogEntry, PluginCatalog } from './catalog.js';
export type { CommandHook, CommandHookEvent } from './command-hooks.js';
export type { CommandInfo, PluginCommand } from './commands.js';
export type { CompletionRequest, Completion, ModelListing } from './completion.js';
export type { Contributed, ToolInfo, ActiveContributions } from './contributions.js';
export type {
  RequestedCall,
  UserMessage,
  AssistantMessage,
  ToolMessage,
  ChatMessage,
  TokenCounts,
} from './conversation.js';
export type { Diagnostic } from './diagnostics.js';
export type { ApplicationData, EventPayloads, EventType, PluginEvent, EventInput } from './events.js';
export { parseExactJson, isRawNumber, type RawNumber } from './exact-json.js';
export type {
  ExtensionPoint,
  TerminalTraits,
  SearchHit,
  MascotRequest,
  StartupScreenRequest,
  ExtensionSignatures,
  ExtensionProvider,
  ExtensionInfo,
} from './extensions.js';
export type {
  HookRules,
  HookPoint,
  AgentStart,
  ContextRequest,
  GuardedCall,
  BeforeTool,
  ToolVerdict,
  AfterTool,
  SessionHookInput,
  BeforeCompaction,
  CompactionRequest,
  Checkpoint,
  AfterCompaction,
  CompactionAddition,
  HookSignatures,
  HookHandler,
} from './hooks.js';
export type {
  PluginFormatName,
  EntryAdapter,
  FormatPolicies,
  ForeignTraits,
  PluginContributions,
  OAuthConfig,
  SecretField,
  PluginManifest,
} from './manifest.js';
export type { PluginProvider, ModelCapabilities, ModelSpec, RoutingRule, ModelPolicy } from './models.js';
export type { PanelPlacement, PanelRenderer, PanelWidget, UiPanelContribution } from './panels.js';
export type {
  Disposer,
  Abortable,
  ResourcesApi,
  ModelsApi,
  SessionsApi,
  UiApi,
  PluginApi,
  PluginModule,
} from './plugin-api.js';
export { MANIFEST_FILES, type TopLevelFiles } from './plugin-files.js';
export { formatRemediation, type Remediation, type ProblemCode, type Problem } from './problems.js';
export type {
  ProviderField,
  ProviderValues,
  ProviderFactoryInfo,
  ModelRequest,
  ModelChunk,
  ProvidedModel,
  ModelProvider,
  ProviderFactory,
} from './providers.js';
export type {
  PluginSource,
  PluginStatus,
  PluginContributionCounts,
  Enforcement,
  SandboxReport,
  PluginOrigin,
  InstallInfo,
  PluginRecord,
} from './records.js';
export type { PluginGrants } from './grants.js';
export type { ResourceEntries, ResourceKind, ResourceDirectory, PromptTemplate, AgentDefinition } from './resources.js';
export type { PluginSkill, Role, StageSpec, Pipeline } from './roles.js';
export type {
  RunStatus,
  StepStatus,
  Usage,
  RouteCandidate,
  Route,
  ToolCall,
  Turn,
  Stage,
  Run,
  Approval,
  Artifact,
} from './runs.js';
export type { JsonSchema, StandardSchema, ToolSchema, FromJsonSchema, ArgumentsOf } from './schema-types.js';
export type { StdioServer, RemoteServer, PlaceholderSource, PluginServer } from './servers.js';
export type { SessionStatus, EffectRule, ChildSessionSpec, SessionInfo, SessionOutcome } from './sessions.js';
export type { SettingType, SettingValue, ValueScope, SettingValues, SettingField } from './settings.js';
export type {
  PluginState,
  SqlValue,
  SqlRow,
  SqlParameter,
  SqlParameters,
  SqlStatement,
  SqlDatabase,
} from './storage.js';
export {
  defineTool,
  type ToolOutput,
  type ToolResult,
  type ToolImage,
  type ToolProgress,
  type TraceContext,
  type ToolCaller,
  type CallContext,
  type ToolContext,
  type PluginTool,
  type Awaitable,
} from './tools.js';
export type {
  Choice,
  SelectRequest,
  Question,
  QuestionsRequest,
  Answers,
  StatusEntry,
  TreeNode,
  TreeAction,
  TreePanel,
  TreePanelInfo,
} from './ui.js';
export { API_VERSION } from './versions.js';
export type {
  Tier,
  TaskClass,
  StageKind,
  StageMode,
  Seniority,
  Effort,
  ProviderKind,
  LogLevel,
  PluginPermission,
  ToolEffect,
} from './vocabulary.js';
export type { PluginSchedule, ScheduleInfo, ScheduleRun, ScheduleTiming } from './schedules.js';
export type { CallSecrets, DeclaredValues, PluginSecrets, PluginSettings } from './declared-values.js';
