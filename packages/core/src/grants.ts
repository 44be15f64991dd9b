import type { PluginAccess } from './access.js';

/** What the operator has allowed a plugin beyond its manifest. */
export interface PluginGrants extends Omit<PluginAccess, 'network'> {
  network?: string[];
  /** Lets the plugin's MCP servers sample from the application's `models` service. `trust` does not include it. */
  sampling?: boolean;
  /** The operator's full rights: no sandbox, and the whole environment. */
  trust?: boolean;
}
