import type { Agent } from '@dev3d/agent';
import type { PluginHost } from '@dev3d/host';
import type { PanelsOptions } from '@dev3d/host/panels';
import type { Authenticate } from '../access/identity.js';
import type { OidcOptions } from '../access/oidc-options.js';
import type { LogBook } from './log-book.js';
import type { UserRunPolicy } from './user-runs.js';

export interface ApiOptions extends PanelsOptions {
  host: PluginHost;
  /** The bearer token, which grants operator access. At least 16 characters. Optional with `authenticate` or `oidc`. */
  token?: string;
  /** Identifies the sender of each request that does not have the token. */
  authenticate?: Authenticate;
  /** In place of `authenticate`: accepts an issuer's JWT access tokens, and tells MCP clients where to sign in. */
  oidc?: OidcOptions;
  userRuns?: UserRunPolicy;
  /** `/mcp` lists `search_tools`, `call_read_tool` and `call_tool` in place of the plugins' tools. */
  toolSearch?: boolean;
  /** Serves models, roles and runs. Create it with `attended: true`, so that approvals wait for a decision. */
  agent?: Agent;
  /** The log buffer that the host's `log` option writes to. Without it, the log routes return empty lists. */
  logs?: LogBook;
  /** The path prefix of incoming requests, such as `/admin/plugins`. */
  basePath?: string;
  /** The public origins of the server, such as `https://admin.example.com`. Loopback is always accepted. */
  origins?: string[];
  /** The API's URL in OAuth redirects and metadata. Default: the request's origin, followed by `basePath`. */
  publicUrl?: string;
  /** A page of your own that posts its URL to `/api/oauth/complete`. Default: this API's `/api/oauth/callback`. */
  oauthRedirectUrl?: string;
  /** Default: whether `DEV3D_ALLOW_PLUGIN_INSTALL` is `true`. */
  allowInstall?: boolean;
}
