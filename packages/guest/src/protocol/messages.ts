import type { LogLevel, PluginManifest, SettingValues, ToolCaller, Problem, TraceContext } from '@dev3d/core';
import type { Denial } from './denials.js';
import type { Limits } from './limits.js';
import type { Registration } from './registrations.js';
import type { Request } from './requests.js';

/** The extra file descriptors of a plugin's process. Standard output is used only for logging. */
export const CHANNEL_FD = 3;
export const NETWORK_FD = 4;
export const BLOCKING_FD = 5;

/** The access rules that the guest enforces in process, so that denial messages are the same in every sandbox. */
export interface Guards {
  /** Real paths. Whatever is writable is also listed as readable. */
  read: string[];
  write: string[];
  /** The entries of `write` that are files. */
  writableFiles: string[];
  /** Present for an MCP server. */
  codeOverlay?: CodeOverlay;
  /** No write grant can overlap one of these. */
  pluginDirectories: string[];
  /** Granted paths that are symlinks, with their targets. */
  links: [symlink: string, target: string][];
  /** Granted directories that Node's permission model opens only through an alias path. */
  aliases: [real: string, alias: string][];
  /** The dev3d home, which no path grant can expose. */
  home: string;
  /** Why the workspace cannot be granted, if that is so. */
  workspaceProblem?: string;
  /**
   * `host`: connections go through the host. `own`: direct sockets. `proxied`: direct sockets, but TCP goes through the
   * host.
   */
  network: 'none' | 'host' | 'own' | 'proxied';
  spawn: boolean;
  /** Whether it may load addons and start worker threads. */
  native: boolean;
  /** Whether bubblewrap confines child processes, so that they need not inherit Node's permission model. */
  childrenConfined: boolean;
}

/** A plugin's read-only directory, and the directory that stores what its server writes there. */
export interface CodeOverlay {
  source: string;
  target: string;
}

/** Null clears a status. */
export type StatusChange = [key: string, status: { text: string; detail?: string | undefined } | null];

export interface Activation {
  manifest: PluginManifest;
  settings: SettingValues;
  secrets: Record<string, string>;
  directory: string;
  workspaceRoot: string;
  dataDir: string;
  /** The store is shared, and the operator has not declared whether `dataDir` is. */
  isLocalDataUndeclared?: boolean;
  /** The size of the plugin's shared state. */
  usedStateBytes: number;
  /** The compiled entry. */
  file: string;
  limits: Limits;
}

/** The first message to a plugin's process. */
export interface Boot {
  activation: Activation;
  /** Sent here and not at the launch, so that a variable such as `NODE_OPTIONS` cannot change how Node starts. */
  env: Record<string, string>;
  /** Absent for a trusted plugin. */
  guards?: Guards;
  inspectPort?: number;
  /** The host's `getCommandPrefix()`, for the commands in denial and limit messages. */
  commandPrefix: string;
}

/** The caller's values of the user-scoped settings and secrets. */
export interface UserValues {
  settings?: SettingValues;
  secrets?: Record<string, string>;
}

/** The parts of a call that most calls do not have. */
export interface CallExtras extends UserValues {
  traceContext?: TraceContext;
}

export type HostMessage =
  | ['call', id: number, key: string, input: unknown, caller?: ToolCaller | null, extras?: CallExtras]
  | ['cancel', id: number, reason: string]
  | ['validator', schema: string, validator: CompiledValidator]
  /** A process receives the event itself in place of its JSON. */
  | ['event', type: string, json: string]
  | ['reply', id: number, errorMessage: string | null, value?: unknown]
  | ['ping']
  /** Requests an `events-handled` message, once no event handler is running. */
  | ['await-events']
  | ['deactivate'];

/** A script that exports a function which checks arguments, or the reason why the schema has none. A valid schema can have none too. */
export type CompiledValidator = { code: string } | { problem: string; isInvalid?: boolean };

/** Why a call has no result from the plugin. */
export const FAULTS = [
  'unknown-tool',
  'invalid-arguments',
  'invalid-result',
  'threw',
  'timeout',
  'cancelled',
  'unavailable',
  'denied',
  'unknown-command',
  'not-connected',
  'state-conflict',
  'state-unavailable',
] as const;
export type Fault = (typeof FAULTS)[number];

export type GuestMessage =
  | ['register', Registration]
  | ['unregister', key: string]
  | ['activated']
  | ['result', id: number, value: unknown]
  | [
      'fault',
      id: number,
      fault: Fault,
      message: string,
      stack?: string,
      denials?: Denial[],
      limit?: unknown,
      errorName?: string,
    ]
  /** Progress of a tool, or chunks of a stream. */
  | ['partial', id: number, parts: unknown[]]
  | ['request', id: number, request: Request]
  | ['withdraw', id: number]
  | ['status', changes: StatusChange[]]
  | ['log', level: LogLevel, message: string, callId?: number]
  /** An error that was caught, for the log. */
  | ['trace', level: LogLevel, stack: string, callId?: number]
  | ['denied', message: string, denials: Denial[]]
  | ['deactivation-failed', stack: string]
  | ['pong']
  | ['events-handled']
  | ['deactivated']
  /** A fatal error in the plugin. */
  | ['failed', message: string, stack: string, denials?: Denial[], limit?: unknown];

/** Fails a call with the error code `fault`. */
export class CallError extends Error {
  constructor(
    readonly fault: Fault,
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}
