import type { Problem } from '@dev3d/core';
import type { CallError, HostMessage } from '@dev3d/guest/protocol/messages';
import type { OpenStateSource } from '@dev3d/guest/state/source';
import type { OutgoingCall } from './outgoing-calls.js';

/** The host's channel to one running plugin. */
export interface Transport {
  /** Throws, and sends nothing, if the message is not serializable or is too large. */
  send(message: HostMessage): void;
  /** Terminates the plugin immediately. Resolves when its processes and connections are closed. */
  kill(): Promise<void>;
  /** The transport limits the duration of its own start and stop, so the session sets no timeout for them. */
  enforcesTimeouts?: boolean;
}

export interface TransportListener {
  /** Receives each message from the plugin, unvalidated. */
  onMessage: (message: unknown) => void;
  /** Returns the response to an unvalidated blocking request, or throws. */
  onBlockingRequest: (request: unknown) => unknown;
  openLocalStateCopy: OpenStateSource;
  /** Returns the call if it is in flight. */
  findCall: (callId: number) => OutgoingCall | undefined;
  /** The plugin has exited, or must be killed. */
  onFailure: (cause: string, problem?: Problem) => void;
  // The callbacks below do not validate their problems, so only the host's own code may create them.
  /** The plugin has failed, and a restart would not help. */
  onFatalFailure: (cause: string, problems: Problem[]) => void;
  onCallFailure: (callId: number, error: CallError) => void;
  /** Receives the problems of all of the plugin's unavailable MCP servers, after each change. */
  onOutages: (problems: Problem[]) => void;
}

export type TransportFactory = (listener: TransportListener) => Transport;
