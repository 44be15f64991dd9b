import { formatRemediation } from '@dev3d/core';
import { MB } from '@dev3d/utils/bytes';

/** Resource limits for one plugin. `Infinity` disables a timeout. docs/security.md is generated from these comments. */
export interface Limits {
  /** Timeout for importing the entry module and running `activate`. */
  activationMs: number;
  /** Timeout for a call without its own `timeoutMs`; a tool's progress restarts it. Also the maximum timeout of a hook. */
  callMs: number;
  /** Maximum duration to which progress extends a tool call. */
  maxCallMs: number;
  /** Timeout for a provider factory's whole response, for a call without `timeoutMs`. */
  streamMs: number;
  /** Timeout for a model completion that a plugin requests. */
  completionMs: number;
  /** Timeout for calls in flight when the host closes, and then again for `deactivate`. */
  stopMs: number;
  /** Timeout for a ping response after a call has timed out or been cancelled. */
  graceMs: number;
  /** Timeout for a ping response while no call is in flight. */
  stallMs: number;
  /** How long an `onDemand` plugin or a user's own process stays idle before it stops. Set for one plugin, it stops any kind. */
  idleTimeoutMs: number;
  /** The host's plugin processes. A start beyond it stops the least recently used one, or waits. */
  maxProcesses: number;
  /** The JavaScript heap of a plugin's process. */
  heapBytes: number;
  /** The resident memory of a plugin's processes together, buffers included. Polled every 100 ms on Linux, else each second. */
  memoryBytes: number;
  /** One message to or from a plugin's process, such as a call's arguments. */
  messageBytes: number;
  /** The content of one result. */
  resultBytes: number;
  /** Events that a subscriber has not read yet. */
  backlogBytes: number;
  /** One registration, such as a tool with its schema. */
  registrationBytes: number;
  /** Concurrent registrations. */
  registrations: number;
  /** A plugin's JSON state, keys included. */
  stateBytes: number;
  /** Concurrent pending completions, child runs and questions. */
  requests: number;
  /** Log lines in a second; more are dropped and counted. */
  logLinesPerSecond: number;
  /** Characters in one log line; the rest is truncated. */
  logLineLength: number;
  /** Messages in a second that are not responses to the host's requests. */
  messagesPerSecond: number;
  /** Network connections open at once through the host. */
  connections: number;
  /** Crashes within `crashWindowMs` that put a plugin in error. */
  crashes: number;
  /** How long a crash is counted. */
  crashWindowMs: number;
  /** The delay before a restart. It doubles with each crash in the window. */
  backoffMs: number;
}

/** New values by name. Null deletes the stored value. */
export type LimitChanges = { [Name in keyof Limits]?: number | null };

export interface LimitInfo {
  name: keyof Limits;
  value: number;
  default: number;
  /** The level at which `value` is set. */
  source: 'default' | 'host' | 'plugin';
}

/** The sentence that ends a message about a limit. Without `pluginId`, its command applies to the host. */
export function formatLimitHint(name: keyof Limits, pluginId?: string): string {
  return `To raise the limit, run: ${formatRemediation({ action: 'set-limit', pluginId, limit: name })}`;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  activationMs: 10_000,
  callMs: 60_000,
  maxCallMs: 1_800_000,
  streamMs: 600_000,
  completionMs: 120_000,
  stopMs: 2_000,
  graceMs: 2_000,
  stallMs: 30_000,
  idleTimeoutMs: 30_000,
  maxProcesses: 100,
  heapBytes: 512 * MB,
  memoryBytes: 1024 * MB,
  messageBytes: 32 * MB,
  resultBytes: 16 * MB,
  backlogBytes: 64 * MB,
  registrationBytes: MB / 4,
  registrations: 2_000,
  stateBytes: 8 * MB,
  requests: 256,
  logLinesPerSecond: 1_000,
  logLineLength: 16_384,
  messagesPerSecond: 50_000,
  connections: 256,
  crashes: 5,
  crashWindowMs: 600_000,
  backoffMs: 100,
};
