export { createAgent, type Agent, type AgentOptions, type ModelInfo, type RouteRequest } from './agent.js';
export type { AgentConfig, AgentLimits, FactoryValue } from './config/config.js';
export { AGENT_ERRORS, AgentError, type AgentErrorCode } from './errors.js';
export { runIdOf, type AgentEvent, type AgentEventPayloads } from './events.js';
export { DECISIONS, type Decision } from './inbox.js';
export type { Pending, SharedPending } from './pending-list.js';
export type { PendingQuestions } from './pending-questions.js';
export type { TimelineEntry, TimelineEvent } from './timeline.js';
export type { ModelFailure, ModelFailureCode, Recovery } from './providers/model-call-error.js';
export type { ProviderTestResult } from './providers/test-provider.js';
export type { ProviderInfo } from './providers/provider.js';
export type { RoleListing, Roles } from './roles/roles.js';
export type { RouteRequirements } from './routing/route-requirements.js';
export type {
  RunRequest,
  RunOptions,
  AgentRun,
  AgentToolCall,
  AgentTurn,
  RunSteps,
  RunDetails,
  StoredSession,
  SessionSummary,
  Runs,
  Page,
  RunQuery,
  UserFilter,
  WatchOptions,
} from './runs/run-types.js';
