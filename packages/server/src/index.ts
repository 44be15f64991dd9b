export type { Authenticate, AuthenticatedUser } from './access/identity.js';
export type { OidcOptions } from './access/oidc-options.js';
export { createMcpHandler, type McpHandler, type McpHandlerOptions, type McpOptions } from './mcp/index.js';
export { createApi, type Api } from './rest/api.js';
export type { ApiOptions } from './rest/api-options.js';
export { createLogBook, type LogBook } from './rest/log-book.js';
export { SERVER_ERRORS, ServerError, type ServerErrorCode } from './rest/errors.js';
export { serve, type ServeOptions, type RunningServer } from './rest/serve.js';
export type { UserRunPolicy } from './rest/user-runs.js';
export type {
  ProviderResponse,
  ManifestResponse,
  PluginDetails,
  InstallPreview,
  ServersPreviewResponse,
  RollbackPreviewResponse,
  LabelledTool,
  ContributionsResponse,
  PluginSummary,
  UserPlugin,
  CatalogHit,
  CatalogSearch,
  Health,
  ServerInfo,
  CallStatistics,
  ToolMetrics,
  ToolHistory,
  FieldProblem,
  ErrorBody,
  StreamNotice,
  StreamEvent,
  OkResponse,
  ApiResponses,
} from './rest/response-types.js';
