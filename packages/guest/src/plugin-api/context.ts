import type { CallContext, PluginState, SettingValues, ToolCaller, TraceContext, Disposer } from '@dev3d/core';
import type { Log } from '../protocol/log.js';
import type { Activation } from '../protocol/messages.js';
import type { Registration } from '../protocol/registrations.js';
import type { GuestState } from '../state/guest-state.js';
import type { IncomingCalls } from './incoming-calls.js';
import type { Outbox } from './outbox.js';
import { IncomingCall, type Handler } from './incoming-call.js';
import type { GuestPort } from './guest-port.js';

/** The `ctx` argument of a plugin's handler. */
export class HandlerContext implements CallContext {
  readonly workspaceRoot: string;
  readonly settings: SettingValues;
  readonly secrets: Record<string, string>;
  readonly caller: ToolCaller | undefined;
  readonly traceContext: TraceContext | undefined;
  readonly log: Log;
  readonly #call: IncomingCall;
  readonly #guestState: GuestState;
  #state: PluginState | undefined;

  constructor({ activation, log, state }: GuestContext, call: IncomingCall) {
    this.workspaceRoot = activation.workspaceRoot;
    const { extras } = call;
    this.settings = extras?.settings ? { ...activation.settings, ...extras.settings } : activation.settings;
    this.secrets = extras?.secrets ? { ...activation.secrets, ...extras.secrets } : activation.secrets;
    this.traceContext = extras?.traceContext;
    this.caller = call.caller;
    this.log = log;
    this.#call = call;
    this.#guestState = state;
  }

  get state(): PluginState {
    return (this.#state ??= this.#guestState.createCallApi(this.#call));
  }

  get signal(): AbortSignal {
    return this.#call.signal;
  }
}

/** The dependencies that the parts of `PluginApi` share. */
export interface GuestContext extends GuestPort {
  activation: Activation;
  log: Log;
  calls: IncomingCalls;
  state: GuestState;
  outbox: Outbox;
  /** Callbacks that release resources after the plugin has deactivated. */
  cleanups: Set<() => unknown>;
  register: (registration: Registration, handler?: Handler) => Disposer;
  /** Logs a non-fatal error. */
  warn: (description: string, error: unknown) => void;
}
