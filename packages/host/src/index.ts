export { HOST_ERRORS, HostError, type HostErrorCode } from './api/errors.js';
export { createPluginHost, type PluginHost } from './host.js';
export type {
  CompleteAuthorizationOptions,
  CompletedAuthorization,
  OAuthClient,
  OAuthOperations,
  PinnedOAuthClient,
  StartAuthorizationOptions,
  StartedAuthorization,
} from './api/oauth.js';
export type { Capability } from './api/capability.js';
export type {
  InstallSource,
  Installable,
  Consent,
  InstallRequest,
  Progress,
  FetchOptions,
  TransferOptions,
  UpgradeOptions,
  RollbackOptions,
  PreviewOptions,
  RollbackPreview,
  ApprovalOptions,
  InstallOptions,
  CatalogSource,
  SearchResult,
  UpdateCheck,
  SignerPolicy,
  PluginInstaller,
} from './api/installer.js';
export type {
  AddServersOptions,
  AddServersResult,
  ServerEntry,
  ServerFailure,
  ServerInstaller,
  ServerPlan,
  ServerPreviewOptions,
  ServerSource,
  ServersPreview,
} from './api/servers.js';
export { ApprovalError } from './install/request.js';
export { identifyPlugin } from './install/identify-plugin.js';
export { DEFAULT_LIMITS, type LimitChanges, type LimitInfo, type Limits } from '@dev3d/guest/protocol/limits';
export { type LogEntry } from './api/log.js';
export type { PluginHostOptions, Resolver, WaitFor } from './api/options.js';
export type { HostPaths } from './api/paths.js';
export type { SandboxLayer } from './api/sandbox-layer.js';
export type { Fault } from '@dev3d/guest/protocol/messages';
export type {
  CallOptions,
  ToolCallOptions,
  ProviderOptions,
  HookOptions,
  CallResult,
  OwnTool,
  HandlerFailure,
  Outcome,
  Injections,
  CompactionPlan,
  Hooks,
  ExtensionOutcome,
  FinishedCall,
  Observer,
  PluginDispatcher,
} from './api/dispatcher.js';
export type { Asker, ModelService, SessionService, PromptService, HostServices } from './api/services.js';
export type { HostStore } from './api/store.js';
export type {
  AuditChange,
  AuditedCall,
  AuditEntry,
  AuditOperations,
  AuditPage,
  AuditQuery,
  ChangeOptions,
} from './api/audit.js';
export type { ListingOptions, UserScopeChoice } from './api/users.js';
export type { Embed, ListedTool, ToolOperations, ToolSearchOptions } from './api/tools.js';
export {
  McpRequestError,
  type McpCallClient,
  type McpCallOptions,
  type McpCompletionRequest,
  type McpEntry,
  type McpObject,
  type McpServers,
  type McpToolResult,
} from './api/mcp.js';
export type { ScheduleOperations } from './api/schedules.js';
