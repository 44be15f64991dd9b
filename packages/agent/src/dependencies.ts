import type { PluginHost } from '@dev3d/host';
import type { Redactor } from '@dev3d/host/llm';
import type { Config } from './config/config.js';
import type { Emit } from './events.js';
import type { Inbox } from './inbox.js';
import type { CatalogCache } from './providers/catalog-cache.js';
import type { Session } from './sessions/session.js';
import type { CleanupScheduler } from './store/retention.js';

/** The services that `createAgent` constructs. Each part declares the subset that it uses. */
export interface AgentDependencies {
  host: PluginHost;
  /** Returns the last config that was read, so that a partially saved file does not fail a step. */
  config: () => Config;
  catalogs: CatalogCache;
  /** Contains only the providers' keys, for prompts and the built-in tools' results. `host.redactor` has all secrets. */
  keys: Redactor;
  inbox: Inbox;
  /** The in-memory sessions by id: those of active runs, and their children. */
  sessions: Map<string, Session>;
  /** Adds `caller` to the events of a run that is in `userIdsByRunId`. */
  emit: Emit;
  userIdsByRunId: Map<string, string>;
  /** Distinguishes this agent's stored events from those of other agents. */
  agentId: string;
  /** Aborts when the agent closes. */
  closeSignal: AbortSignal;
  cleanup: CleanupScheduler;
}

export type ToolCallDependencies = Pick<AgentDependencies, 'host' | 'config' | 'keys' | 'inbox' | 'emit'>;

export type TurnDependencies = ToolCallDependencies & Pick<AgentDependencies, 'catalogs'>;
