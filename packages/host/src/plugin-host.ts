import type { PluginRecord, SandboxReport } from '@dev3d/core';
import type { AuditOperations } from './api/audit.js';
import type { PluginDispatcher } from './api/dispatcher.js';
import type { PluginInstaller } from './api/installer.js';
import type { McpServers } from './api/mcp.js';
import type { OAuthOperations } from './api/oauth.js';
import type { WaitFor } from './api/options.js';
import type { HostPaths } from './api/paths.js';
import type { ScheduleOperations } from './api/schedules.js';
import type { ServerInstaller } from './api/servers.js';
import type { HostStore } from './api/store.js';
import type { ToolOperations } from './api/tools.js';
import type { PluginOperations } from './lifecycle/plugin-operations.js';

/** Loads, runs, configures and installs plugins. */
export interface PluginHost
  extends
    PluginDispatcher,
    PluginInstaller,
    ServerInstaller,
    PluginOperations,
    OAuthOperations,
    ToolOperations,
    ScheduleOperations,
    AuditOperations,
    AsyncDisposable {
  readonly paths: Readonly<HostPaths>;
  /** The prompts, resources and instructions of the plugins' MCP servers. */
  readonly mcp: McpServers;
  /** The host's persistent storage. An application may add its own collections. */
  readonly store: HostStore;
  /** Whether the host rejects installs and starts no plugin's code. */
  readonly readOnly: boolean;
  /**
   * Finds, validates and starts the plugins. A plugin's failure becomes its record's error, never a rejection. It rejects
   * if the store needs another encryption key.
   */
  load(options?: { waitFor?: WaitFor }): Promise<void>;
  records(): PluginRecord[];
  record(id: string): PluginRecord;
  /** Returns how many processes of plugins and MCP servers count toward `maxProcesses` now. */
  countProcesses(): number;
  /** Starts a confined process, and reports what this system enforces for a plugin with default access. */
  probeSandbox(): Promise<SandboxReport>;
  /** Waits up to `stopMs` for calls in flight, deactivates every plugin, and waits for all processes to exit. */
  close(): Promise<void>;
}
