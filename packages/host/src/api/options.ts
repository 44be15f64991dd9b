import type { PluginGrants, SettingValues } from '@dev3d/core';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { LogEntry } from './log.js';
import type { PinnedOAuthClient } from './oauth.js';
import type { HostStore } from './store.js';
import type { Embed } from './tools.js';
import type { SandboxLayer } from './sandbox-layer.js';

/**
 * Which plugins' starts to wait for. With `fast`, the wait ends when no start has finished for 3 seconds (10 while no
 * plugin can be served). The remaining starts continue, and each emits `plugins.updated`.
 */
export type WaitFor = 'all' | 'fast' | 'none';

/** Resolves a host name to its IP addresses. */
export type Resolver = (name: string) => Promise<string[]>;

export type Isolation = 'process' | 'inline';

export interface PluginHostOptions {
  /** Directories that contain plugins, or plugins' own directories. Default: `DEV3D_PLUGINS_DIR`, else `plugins` in the home. */
  pluginsDir?: string | string[];
  /** Further plugins, each a directory or one file. They come before all others. */
  plugins?: string[];
  /** Where installed plugins are. Default: `DEV3D_PLUGIN_INSTALL_DIR`, else `installed` in the home. */
  installDir?: string;
  /** Contains all state. Default: `DEV3D_HOME`, else `dev3d` in the platform's user data directory. */
  home?: string;
  /** The directory that plugins work on. Default: the current one. */
  workspaceRoot?: string;
  /** `process` (the default) sandboxes each code plugin. `inline` runs it here, with all of this process's rights. */
  isolation?: Isolation;
  /** With `lazy`, `load` starts no code, and a call starts only the plugin that it needs. For short-lived programs. */
  start?: 'eager' | 'lazy';
  /** The layer around Node's permission model. Default: `DEV3D_SANDBOX`, else the best one that works here. */
  sandboxLayer?: SandboxLayer;
  /** Opens a debugger for plugins' processes on this loopback port, and disables timeouts. For one plugin under development. */
  inspectPort?: number;
  /** Rejects installs, upgrades, rollbacks and removals, and starts no plugin's code. */
  readOnly?: boolean;
  /** Public keys of publishers, as `ed25519:` lines or in PEM, besides those that the operator has stored. */
  trustedKeys?: string[];
  /** Installs only what a trusted key has signed, whatever the operator has stored. */
  signedOnly?: boolean;
  /** Default: SQLite in the home. */
  store?: HostStore;
  /** Encrypts stored secrets: 32 bytes in hex, or several such keys separated by commas. Default: `DEV3D_ENCRYPTION_KEY`. */
  encryptionKey?: string;
  /**
   * Declares the home's `data` directory as mounted by every replica, or as one replica's own that may be lost. With a
   * shared store, `api.storage.sqlite` needs it. Default: `DEV3D_LOCAL_DATA`.
   */
  localData?: 'shared-volume' | 'cache';
  /** By plugin id. The operator's stored values override these three. */
  settings?: Record<string, SettingValues>;
  secrets?: Record<string, Record<string, string | undefined>>;
  grants?: Record<string, PluginGrants>;
  /** Runs a process for each user: of every plugin, or of those with these ids. */
  processPerUser?: boolean | string[];
  /** By plugin id and secret key. A stored client overrides one here. */
  oauthClients?: Record<string, Record<string, PinnedOAuthClient>>;
  /** The application's client id metadata document, for MCP servers that accept one. An `https` URL with a path. */
  oauthClientMetadataUrl?: string;
  /** For every plugin. Limits that the operator has stored for the host override these. */
  limits?: Partial<Limits>;
  /** By plugin id. They override the host's, and those stored for the plugin override them. */
  pluginLimits?: Record<string, Partial<Limits>>;
  /** The actor of a change that names none, for the audit log. Default: `DEV3D_ACTOR`. */
  actor?: string;
  /** Adds each tool call and command to the audit log, without arguments. Default: whether `DEV3D_AUDIT_CALLS` is `true`. */
  auditCalls?: boolean;
  /** Whether this host starts plugins' schedules when they are due. Default: true. */
  schedules?: boolean;
  /** Makes `searchTools` rank by meaning too. */
  embed?: Embed;
  /** Default: standard error, without `debug` lines. */
  log?: (entry: LogEntry) => void;
  /** Resolves a host name to IP addresses for plugins' connections. Default: the system's resolver. */
  resolveHost?: Resolver;
}
