import type { Problem } from '@dev3d/core';
import type { CreateLog } from '../api/log.js';
import type { Isolation, Resolver } from '../api/options.js';
import type { HostStore } from '../api/store.js';
import type { PluginIndex } from '../discovery/plugin-index.js';
import type { PluginLocation } from '../discovery/plugin-locations.js';
import type { ProcessPool } from '../runtime/process-pool.js';
import type { OutgoingCall } from '../runtime/outgoing-calls.js';
import type { OAuthTokenService } from '../services/oauth/token-service.js';
import type { UserValuesCache } from '../services/user-values-cache.js';
import type { Configuration } from './configuration.js';
import type { LaunchSession } from './launch-session.js';
import type { PluginDefinition } from './plugin-definition.js';
import type { TrialData } from './session-data.js';

/** The instance that a `PluginCode` belongs to. */
export interface CodeOwner {
  location: PluginLocation;
  definition: PluginDefinition;
  configuration: Configuration;
  trialData?: TrialData;
  /** Its registrations have changed. */
  onChange: () => void;
  onFailure: (error: string, problems: Problem[]) => void;
}

export interface ServedCode {
  call(call: OutgoingCall): void;
  deliverEvent(type: string, json: string, userId?: string): void;
}

export interface CodeDependencies {
  store: HostStore;
  index: PluginIndex;
  cacheDir: string;
  /** The home and the workspace, which may differ between hosts that share a store. */
  hostDirectories: string[];
  isolation: Isolation;
  launchSession: LaunchSession;
  createLog: CreateLog;
  userValues: UserValuesCache;
  oauthTokens: OAuthTokenService;
  resolver: Resolver | undefined;
  processPool: ProcessPool;
  /** Returns the code that a slot serves now. */
  findServedCode: (slot: string) => ServedCode | undefined;
  /** What one user's MCP servers list has changed. `isFromServer` is false if only this host's cache has. */
  onUserListingChange: (pluginId: string, userId: string, isFromServer: boolean) => void;
}
