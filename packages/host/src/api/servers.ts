import type { PluginAccess, PluginRecord, Problem } from '@dev3d/core';
import type { ChangeOptions } from './audit.js';
import type { HostErrorCode } from './errors.js';
import type { Consent, FetchOptions, InstallRequest } from './installer.js';

/** One MCP server as a client configures it: `command` or `url`. Any value may contain `${VARIABLE}`. */
export interface ServerEntry {
  name: string;
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  url?: string;
  /** Default: `sse` for a URL whose path ends in `/sse`, and otherwise `streamable-http`. */
  transport?: 'streamable-http' | 'sse';
  headers?: Record<string, string>;
  /** Access in addition to what its paths and URLs imply. */
  access?: Omit<PluginAccess, 'network'> & { network?: string[] };
}

/** Servers, or the path of a client's configuration file. Both can name files on this machine's disk. */
export type ServerSource = ServerEntry[] | { file: string };

/** What adding one server would do. It contains no credential. */
export interface ServerPlan {
  id: string;
  status: 'new' | 'changed' | 'unchanged';
  /** The command line or URL, with `${user_config.KEY}` in place of each secret. */
  launch: string;
  /** Null if the server is unchanged. */
  request: InstallRequest | null;
  /** The hosts that it will be granted. */
  hosts: string[];
  /** A secret that is not set must be set before the server starts. */
  secrets: { key: string; isSet: boolean }[];
  /** The differences from the installed server. A secret's difference has no `before` or `after`. */
  changes: { field: string; before?: string; after?: string }[];
  warnings: string[];
}

export interface ServerFailure {
  name: string;
  code: HostErrorCode;
  message: string;
  problems?: Problem[];
}

/** The data of one approval screen. */
export interface ServersPreview {
  /** Pass it as `approve` to agree to exactly this. */
  fingerprint: string;
  /** Empty if nothing would change. `first-install` covers changed servers too. */
  needs: Consent[];
  /** The key under which the file lists its servers. Null without a file. */
  configKey: 'mcpServers' | 'servers' | 'mcp_servers' | 'mcp' | null;
  servers: ServerPlan[];
  /** The servers that cannot be added. They do not block the others. */
  failures: ServerFailure[];
  /** The entries that are disabled in the file, or that start dev3d itself. */
  skipped: string[];
}

export interface ServerPreviewOptions extends FetchOptions {
  /** The values of `${VARIABLE}`, such as `process.env`. One that has no value becomes a required secret. */
  variables?: Record<string, string | undefined>;
}

export interface AddServersOptions extends ServerPreviewOptions, ChangeOptions {
  /** As for `install`, for all of the servers at once. Default: `['first-install']`. */
  approve?: Consent[] | string | ((preview: ServersPreview) => boolean | Promise<boolean>);
  /** Leaves the servers disabled and unstarted. */
  disabled?: boolean;
}

export interface AddServersResult {
  preview: ServersPreview;
  /** The servers that were installed or changed. */
  records: PluginRecord[];
  /** The failures of the preview, and the servers that did not start. */
  failures: ServerFailure[];
}

export interface ServerInstaller {
  /** Resolves and checks MCP servers, and says what adding them would mean. It changes nothing, and starts no server. */
  previewServers(source: ServerSource, options?: ServerPreviewOptions): Promise<ServersPreview>;
  /**
   * Installs each MCP server as a plugin of its own, after one approval. Credentials become secrets.
   *
   * @example
   * await host.addServers([{ name: 'memory', command: 'npx', args: ['-y', '@modelcontextprotocol/server-memory'] }]);
   */
  addServers(source: ServerSource, options?: AddServersOptions): Promise<AddServersResult>;
}
