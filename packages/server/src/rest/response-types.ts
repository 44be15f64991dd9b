// The API's response bodies. Types only, so that browser code can import them.
import type {
  AgentRun,
  ModelInfo,
  PendingQuestions,
  ProviderInfo,
  ProviderTestResult,
  RoleListing,
  RunDetails,
  SessionSummary,
  StoredSession,
} from '@dev3d/agent';
import type {
  ActiveContributions,
  Approval,
  CatalogEntry,
  Contributed,
  Pipeline,
  PluginContributions,
  PluginEvent,
  PluginManifest,
  PluginProvider,
  PluginRecord,
  Route,
  ScheduleInfo,
  ScheduleRun,
  SettingField,
  SettingValue,
  StatusEntry,
  ToolInfo,
  TreeNode,
  TreePanelInfo,
  Problem,
} from '@dev3d/core';
import type {
  AuditPage,
  CallResult,
  CatalogSource,
  CompletedAuthorization,
  InstallRequest,
  LimitInfo,
  ListedTool,
  LogEntry,
  ServerFailure,
  ServersPreview,
  SignerPolicy,
  StartedAuthorization,
  UpdateCheck,
} from '@dev3d/host';
import type { PanelView, PublicPanel } from '@dev3d/host/panels';
import type { CallStatistics, ToolHistory, ToolMetrics } from './metrics-types.js';

export type { CallStatistics, ToolHistory, ToolMetrics };

/** A provider without `extraHeaders`, which may contain credentials. */
export type ProviderResponse = Pick<PluginProvider, 'id' | 'label' | 'kind' | 'baseUrl' | 'keyEnvVar' | 'keyless'>;

/** A manifest without panel URLs, provider headers and another format's adapter and server configuration. */
export interface ManifestResponse extends Omit<PluginManifest, 'contributes'> {
  contributes: Omit<PluginContributions, 'providers' | 'uiPanels'> & {
    providers: ProviderResponse[];
    uiPanels: PublicPanel[];
  };
}

export interface PluginDetails extends Omit<PluginRecord, 'manifest'> {
  manifest: ManifestResponse;
  /** The entries of `access.network` that are private addresses, and closed until the operator grants them. */
  closedHosts: string[];
}

export interface InstallPreview extends Omit<InstallRequest, 'manifest'> {
  manifest: ManifestResponse;
  /** A description of each capability, phrased to follow "it may". */
  words: Record<'capabilities' | 'added' | 'dropped', string[]>;
}

export interface ServersPreviewResponse extends Omit<ServersPreview, 'servers'> {
  servers: (Omit<ServersPreview['servers'][number], 'request'> & { request: InstallPreview | null })[];
}

export interface RollbackPreviewResponse {
  version: string;
  hasSnapshot: boolean;
  words: Record<'added' | 'dropped', string[]>;
}

export interface LabelledTool extends ListedTool {
  /** Its title, or else its name without the plugin's prefix. */
  label: string;
  pluginName: string;
}

export interface ContributionsResponse extends Omit<ActiveContributions, 'providers' | 'uiPanels'> {
  providers: Contributed<ProviderResponse>[];
  uiPanels: Contributed<PublicPanel>[];
}

/** A row of the listing. `GET /api/plugins/:id` returns the full record. */
export interface PluginSummary
  extends
    Pick<PluginManifest, 'name' | 'version' | 'description'>,
    Pick<
      PluginRecord,
      'id' | 'format' | 'source' | 'enabled' | 'status' | 'error' | 'hasCode' | 'running' | 'awaitsApproval' | 'update'
    > {
  toolCount: number;
  warningCount: number;
}

/** A plugin as one user sees it: only the settings and secrets with `"scope": "user"`. */
export interface UserPlugin extends Pick<PluginManifest, 'id' | 'name' | 'description'> {
  available: boolean;
  settings: (SettingField & { value: SettingValue })[];
  secrets: PluginRecord['secrets'];
  /** A `not-connected` problem for each required value that the user has not set. */
  problems: Problem[];
}

/** A catalog's unverified metadata for a plugin. Only a preview is derived from the bundle. */
export interface CatalogHit extends Omit<CatalogEntry, 'manifest' | 'downloadUrl'> {
  manifest: Pick<PluginManifest, 'id' | 'name' | 'version' | 'description' | 'author' | 'license' | 'entry'>;
  catalog: string;
}

export interface CatalogSearch {
  plugins: CatalogHit[];
  warnings: string[];
}

export interface Health {
  status: 'starting' | 'ready' | 'failed' | 'stopping';
}

export interface ServerInfo extends Health {
  version: string;
  installAllowed: boolean;
  readOnly: boolean;
  /** Whether models, roles and runs are served. */
  hasAgent: boolean;
  pluginsDirs: string[];
  workspaceRoot: string;
}

export interface FieldProblem {
  /** Such as `values.prefix`. It is empty for the body as a whole. */
  field: string;
  message: string;
}

/** The body of every response with a status >= 400. */
export interface ErrorBody {
  ok: false;
  error: {
    /** One of `SERVER_ERRORS`, `HOST_ERRORS` or `AGENT_ERRORS`. */
    code: string;
    message: string;
    fields?: FieldProblem[];
    /** The causes as data, with any remediation. */
    problems?: Problem[];
    /** With `approval-needed`: what to review. */
    request?: InstallPreview;
  };
}

/** What the stream sends besides the host's events. */
export type StreamNotice =
  /** The client must refetch its data: the stream has opened, the plugins have loaded, or events were dropped. */
  | { type: 'resync'; reason: 'connected' | 'loaded' | 'overflow' }
  | { type: 'metrics.updated'; tools: ToolMetrics[] }
  | { type: 'panel.updated'; panel: PanelView }
  | { type: 'statuses.updated' }
  /** Sent for a change by any process. */
  | { type: 'catalogs.updated' | 'roles.updated' | 'audit.updated' };

/** The `data` of a message of `GET /api/events`. Messages have no `event` field. */
export type StreamEvent = PluginEvent | (StreamNotice & { at: number });

export interface OkResponse {
  ok: true;
}

/** Each route's response body. */
export interface ApiResponses {
  'GET /api/health': Health;
  'GET /api/health/live': Health;
  'GET /api/health/ready': Health;
  'GET /api/info': ServerInfo;
  'GET /api/openapi.json': object;
  'GET /api/events': StreamEvent;
  'GET /api/logs': LogEntry[];
  'GET /api/metrics': ToolMetrics[];
  'GET /api/metrics/prometheus': string;
  'GET /api/audit': AuditPage;

  'GET /api/user': { userId: string | null; operator: boolean };
  'GET /api/user/plugins': UserPlugin[];
  'GET /api/user/plugins/:id': UserPlugin;
  'PATCH /api/user/plugins/:id/settings': UserPlugin;
  'PUT /api/user/plugins/:id/secrets/:key': UserPlugin;
  'DELETE /api/user/plugins/:id/secrets/:key': UserPlugin;
  'PATCH /api/plugins/:id/scope': PluginDetails;
  'DELETE /api/users/:userId': OkResponse;

  'POST /api/user/plugins/:id/secrets/:key/authorize': StartedAuthorization;
  'POST /api/plugins/:id/secrets/:key/authorize': StartedAuthorization;
  'GET /api/oauth/callback': string;
  'POST /api/oauth/complete': CompletedAuthorization;
  'PUT /api/plugins/:id/secrets/:key/client': OkResponse;
  'DELETE /api/plugins/:id/secrets/:key/client': OkResponse;

  'GET /api/plugins': PluginSummary[];
  'GET /api/plugins/:id': PluginDetails;
  'GET /api/plugins/:id/logs': LogEntry[];
  'GET /api/plugins/:id/metrics': ToolHistory[];
  'POST /api/plugins/:id/enable': PluginDetails;
  'POST /api/plugins/:id/disable': PluginDetails;
  'POST /api/refresh': { ok: true };
  'POST /api/plugins/:id/reload': PluginDetails;
  'PATCH /api/plugins/:id/settings': PluginDetails;
  'PUT /api/plugins/:id/secrets/:key': PluginDetails;
  'DELETE /api/plugins/:id/secrets/:key': PluginDetails;
  'POST /api/plugins/:id/grant': PluginDetails;
  'POST /api/plugins/:id/revoke': PluginDetails;
  'GET /api/schedules': ScheduleInfo[];
  'POST /api/plugins/:id/schedules/:name/run': ScheduleRun;
  'GET /api/limits': LimitInfo[];
  'PATCH /api/limits': LimitInfo[];
  'GET /api/plugins/:id/limits': LimitInfo[];
  'PATCH /api/plugins/:id/limits': LimitInfo[];

  'GET /api/contributions': ContributionsResponse;
  'GET /api/tools': Contributed<ToolInfo>[];
  'GET /api/tools/all': LabelledTool[];
  'GET /api/tools/search': Contributed<ToolInfo>[];
  'POST /api/tools/:name/enable': OkResponse;
  'POST /api/tools/:name/disable': OkResponse;
  'POST /api/tools/:name/call': CallResult;
  'POST /api/commands/:name/run': CallResult;

  'GET /api/panels': PanelView[];
  'GET /api/panels/:pluginId/:panelId': PanelView;
  'GET /api/panels/:pluginId/:panelId/host': { host: string };
  'GET /api/statuses': Contributed<StatusEntry>[];
  'GET /api/trees': Contributed<TreePanelInfo>[];
  'GET /api/trees/:id': TreeNode[];
  'POST /api/trees/:id/actions': OkResponse;

  'GET /api/catalogs': CatalogSource[];
  'POST /api/catalogs': CatalogSource & { entries: number; warnings: string[] };
  'DELETE /api/catalogs/:name': CatalogSource;
  'GET /api/search': CatalogSearch;
  'POST /api/updates/check': UpdateCheck;
  'POST /api/install/preview': InstallPreview;
  'POST /api/install': PluginDetails;
  'POST /api/plugins/:id/upgrade/preview': InstallPreview | null;
  'POST /api/plugins/:id/upgrade': PluginDetails | null;
  'POST /api/plugins/:id/approve/preview': InstallPreview;
  'POST /api/plugins/:id/approve': PluginDetails;
  'POST /api/servers/preview': ServersPreviewResponse;
  'POST /api/servers': { plugins: PluginDetails[]; failures: ServerFailure[] };
  'POST /api/signers': SignerPolicy;
  'GET /api/plugins/:id/rollback/preview': RollbackPreviewResponse;
  'POST /api/plugins/:id/rollback': PluginDetails;
  'DELETE /api/plugins/:id': OkResponse;

  'GET /api/providers': ProviderInfo[];
  'POST /api/providers/:id/test': ProviderTestResult;
  'GET /api/models': ModelInfo[];
  'POST /api/route': Route;
  'GET /api/pipelines': Contributed<Pipeline>[];
  'GET /api/roles': RoleListing[];
  'POST /api/roles/:id/hire': RoleListing;
  'POST /api/roles/:id/dismiss': RoleListing;
  'POST /api/roles/:id/grant': RoleListing;
  'POST /api/roles/:id/revoke': RoleListing;

  'GET /api/runs': AgentRun[];
  'POST /api/runs': AgentRun;
  'GET /api/runs/:id': RunDetails;
  'POST /api/runs/:id/cancel': RunDetails;
  'DELETE /api/runs/:id': OkResponse;
  'GET /api/sessions': SessionSummary[];
  'GET /api/sessions/:id': StoredSession;
  'GET /api/approvals': Approval[];
  'POST /api/approvals/:id': OkResponse;
  'GET /api/questions': PendingQuestions[];
  'POST /api/questions/:id': OkResponse;
}
