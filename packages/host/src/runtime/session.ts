import type { Problem } from '@dev3d/core';
import { pickCallerFields } from '@dev3d/guest/protocol/caller';
import { getErrorProblems, LimitError } from '@dev3d/guest/protocol/limit-errors';
import type { Log } from '@dev3d/guest/protocol/log';
import { CallError, type Activation, type CompiledValidator } from '@dev3d/guest/protocol/messages';
import { isResource, type Registration } from '@dev3d/guest/protocol/registrations';
import { getErrorMessage } from '@dev3d/utils/errors';
import { settlesWithin } from '@dev3d/utils/timers';
import { parseTraceContext } from '../telemetry/tracing.js';
import { GuestMessageRouter } from './guest-message-router.js';
import { HealthCheck } from './health-check.js';
import { IncomingRequests } from './incoming-requests.js';
import {
  createUnsentArgumentsError,
  type CallRecipient,
  type OutgoingCall,
  type OutgoingCalls,
} from './outgoing-calls.js';
import { checkScheduleTiming, sendValidators } from './prepare-registration.js';
import { SessionRegistrations } from './session-registrations.js';
import type { SessionServices } from './session-services.js';
import { ActivationOutageDetector } from './activation-outage.js';
import { findUserCall, isStateRequest } from './state-requests.js';
import type { CrashKind, SupervisedSession } from './supervisor.js';
import type { Transport, TransportFactory } from './transport.js';

/** The dependencies that `PluginRunner` supplies. */
export interface SessionHooks {
  calls: OutgoingCalls;
  /** The plugin added or disposed of a registration after its activation. */
  onRegistrationChange: () => void;
  /** Receives the problems of all of the plugin's unavailable MCP servers, after each change. */
  onOutages: (problems: Problem[]) => void;
  /** The plugin crashed after its activation. */
  onCrash: (cause: string, kind: CrashKind, problems: Problem[]) => void;
}

interface SessionDependencies extends SessionHooks {
  services: SessionServices;
  log: Log;
  /** Logs text that contains a stack trace of the compiled entry. */
  logStack: Log;
  getValidator: (schemaJson: string) => Promise<CompiledValidator>;
}

/** The host's side of the protocol for one start of a plugin, from activation to exit, in every runtime. */
export class Session implements CallRecipient, SupervisedSession {
  readonly healthCheck: HealthCheck;
  readonly #registrations: SessionRegistrations;
  readonly #requests: IncomingRequests;
  readonly #transport: Transport;
  readonly #outageDetector = new ActivationOutageDetector();
  readonly #activated: PromiseWithResolvers<void> = Promise.withResolvers();
  readonly #deactivated: PromiseWithResolvers<void> = Promise.withResolvers();
  /** True until the plugin's `activate` returns. The phase is `starting` until its registrations are prepared too. */
  #isActivating = true;
  #phase: 'starting' | 'running' | 'closed' = 'starting';
  #failure: string | undefined;
  /** The denials that the plugin reported with its failure. */
  #failureProblems: Problem[] = [];
  #shutdown: Promise<void> | undefined;
  /** An event has been sent since the last `await-events` message. */
  #hasUncheckedEvents = false;
  /** Present until the plugin responds to that message. */
  #eventsHandled: PromiseWithResolvers<void> | undefined;

  constructor(
    createTransport: TransportFactory,
    private readonly activation: Activation,
    private readonly dependencies: SessionDependencies,
  ) {
    const { limits, manifest } = activation;
    const { calls, services, log, logStack } = dependencies;
    this.#registrations = new SessionRegistrations({
      activation,
      prepare: (registration) => this.#prepareRegistration(registration),
      onChange: () => {
        if (this.#phase === 'running') dependencies.onRegistrationChange();
      },
      onPrepareError: (key, message) => this.#rejectRegistration(key, message),
    });
    this.healthCheck = new HealthCheck({
      pluginId: manifest.id,
      limits,
      sendPing: () => this.#transport.send(['ping']),
      onUnresponsive: (cause, kind, problem) => this.#abort(cause, kind, [problem]),
    });
    const findCallInFlight = (id: unknown): OutgoingCall | undefined => calls.findSentCall(this, id);
    this.#requests = new IncomingRequests({
      maxPendingRequests: limits.requests,
      handleRequest: (call) => services.handleRequest(call, this.#isActivating),
      findCallInFlight,
      pauseCallTimeout: (id) => calls.pauseTimeout(this, id),
      sendReply: (id, errorMessage, value) => this.#transport.send(['reply', id, errorMessage, value]),
    });
    const router = new GuestMessageRouter({
      activation,
      recipient: this,
      calls,
      requests: this.#requests,
      registrations: this.#registrations,
      healthCheck: this.healthCheck,
      services,
      log,
      logStack,
      onActivated: () => {
        this.#isActivating = false;
        this.#activated.resolve();
      },
      onDeactivated: () => this.#deactivated.resolve(),
      onEventsHandled: () => {
        this.#eventsHandled?.resolve();
        this.#eventsHandled = undefined;
      },
      onFailed: (cause, stack, problems) => {
        if (this.#phase !== 'closed') this.#failureProblems = problems;
        this.#handleFailure(cause, stack);
      },
    });
    this.#transport = createTransport({
      onMessage: (message) => {
        try {
          router.routeMessage(message);
        } catch (error) {
          this.#abortWithError(error);
        }
      },
      // State bypasses `IncomingRequests`, because `deactivate` may use it after the other services have closed.
      onBlockingRequest: (request) => {
        if (!isStateRequest(request)) return this.#requests.handleBlockingRequest(request);
        const response = services.state.handleRequest(request[2], findUserCall(request[1], findCallInFlight));
        return this.#isActivating ? this.#outageDetector.observeRequest(response) : response;
      },
      openLocalStateCopy: (callIds) =>
        services.state.openLocalCopy(callIds && findUserCall([...callIds], findCallInFlight)),
      findCall: (id) => calls.findSentCall(this, id),
      onFatalFailure: (cause, problems) => {
        if (this.#phase !== 'closed') this.#failureProblems = problems;
        this.#handleFailure(cause, '', 'fatal');
      },
      onCallFailure: (callId, error) => dependencies.calls.settle(callId, error),
      onOutages: dependencies.onOutages,
      onFailure: (cause, problem) => this.#abort(cause, 'crash', problem && [problem]),
    });
  }

  listRegistrations(): Registration[] {
    return this.#registrations.list();
  }

  /** Resolves when the plugin accepts calls. Rejects with the cause, after its process and services are released. */
  async activate(): Promise<void> {
    const { activationMs } = this.activation.limits;
    if (!(await settlesWithin(this.#resolveTimeout(activationMs), this.#activated.promise))) {
      this.#abortWithError(
        new LimitError(
          `activate() did not finish within ${activationMs} ms. Look for an endless loop or a promise that never settles.`,
          'activationMs',
          this.activation.manifest.id,
        ),
      );
    }
    if (this.#phase !== 'closed' && !(await settlesWithin(activationMs, this.#registrations.waitUntilPrepared()))) {
      this.#abort(`its tools' schemas were not compiled within ${activationMs} ms. Use fewer or smaller schemas.`);
    }
    if (this.#phase === 'closed') {
      const outageProblems = this.#outageDetector.listProblems();
      await this.#shutdown;
      const problems = [...this.#failureProblems, ...outageProblems];
      throw new CallError('unavailable', this.#failure ?? 'it was stopped while it started', problems);
    }
    this.#phase = 'running';
    this.healthCheck.startHeartbeat(() => this.dependencies.calls.size > 0);
  }

  sendCall(id: number, { key, input, caller, userValues, traceContext }: OutgoingCall): void {
    const extras = traceContext ? { ...userValues, traceContext: parseTraceContext(traceContext) } : userValues;
    try {
      if (extras) this.#transport.send(['call', id, key, input, caller && pickCallerFields(caller), extras]);
      else this.#transport.send(caller ? ['call', id, key, input, pickCallerFields(caller)] : ['call', id, key, input]);
    } catch (error) {
      this.dependencies.calls.settle(id, createUnsentArgumentsError(error));
    }
  }

  /** Whether the plugin awaits a service, such as a model's completion or a user's answer. */
  get hasPendingRequests(): boolean {
    return this.#requests.pendingCount > 0;
  }

  /** Resolves when the plugin has handled every event that it was sent. An event has no response of its own. */
  async waitForEventHandlers(): Promise<void> {
    while (this.#phase === 'running' && (this.#hasUncheckedEvents || this.#eventsHandled)) {
      if (!this.#eventsHandled) {
        this.#hasUncheckedEvents = false;
        this.#eventsHandled = Promise.withResolvers();
        this.#transport.send(['await-events']);
      }
      await this.#eventsHandled.promise;
    }
  }

  deliverEvent(type: string, json: string): void {
    this.#hasUncheckedEvents = true;
    try {
      this.#transport.send(['event', type, json]);
    } catch (error) {
      this.dependencies.log('warn', `a "${type}" event was not delivered: ${getErrorMessage(error)}.`);
    }
  }

  cancelCall(id: number, reason: string): void {
    if (this.#phase === 'closed') return;
    this.#transport.send(['cancel', id, reason]);
    this.#requests.abortRequestsForCall(id, reason);
    this.healthCheck.probeLiveness();
  }

  /** Allows the plugin `limits.stopMs` to deactivate, then kills it. */
  stop(): Promise<void> {
    this.#close();
    return (this.#shutdown ??= this.#deactivate());
  }

  async #deactivate(): Promise<void> {
    const { stopMs } = this.activation.limits;
    this.#transport.send(['deactivate']);
    if (!(await settlesWithin(this.#resolveTimeout(stopMs), this.#deactivated.promise))) {
      const message = `deactivate() did not finish within ${stopMs} ms.`;
      this.dependencies.log('warn', message, { code: 'deactivation-failed', message, details: { timeoutMs: stopMs } });
    }
    await this.#kill();
  }

  #abortWithError(error: unknown): void {
    this.#abort(getErrorMessage(error), 'crash', getErrorProblems(error));
  }

  #resolveTimeout(timeoutMs: number): number {
    return this.#transport.enforcesTimeouts ? Infinity : timeoutMs;
  }

  async #kill(): Promise<void> {
    await this.#transport.kill();
    await this.dependencies.services.dispose();
  }

  #close(): void {
    this.#phase = 'closed';
    this.#registrations.close();
    this.healthCheck.stop();
    this.#requests.close();
    this.#eventsHandled?.resolve();
    this.#activated.resolve();
  }

  /** Kills the plugin without deactivating it. */
  #abort(cause: string, kind: CrashKind = 'crash', problems: Problem[] = []): void {
    if (this.#phase !== 'closed') this.#failureProblems = [...this.#failureProblems, ...problems];
    const wasRunning = this.#phase === 'running';
    this.#failure ??= cause;
    this.#close();
    this.#deactivated.resolve();
    this.#shutdown ??= this.#kill();
    if (wasRunning) this.dependencies.onCrash(cause, kind, this.#failureProblems);
  }

  #handleFailure(cause: string, stack: string, kind: CrashKind = 'crash'): void {
    if (this.#phase === 'closed') return;
    if (stack !== '') this.dependencies.logStack('error', stack);
    if (this.#phase === 'running') return this.#abort(cause, kind);
    this.#failure = cause;
    void this.stop();
  }

  async #prepareRegistration(registration: Registration): Promise<string | undefined> {
    // The MCP runtime compiles its servers' schemas itself, and tolerates those that fail.
    if (this.activation.manifest.entry === undefined) return undefined;
    const { getValidator, services } = this.dependencies;
    if (registration.kind === 'tool') return sendValidators(registration, getValidator, this.#transport);
    if (registration.kind === 'schedule') await checkScheduleTiming(registration);
    else if (isResource(registration)) await services.readResources(registration);
    return undefined;
  }

  /** An unusable registration fails the activation. After the activation, it is only removed. */
  #rejectRegistration(key: string, errorMessage: string): void {
    if (this.#phase === 'starting') return this.#handleFailure(errorMessage, '');
    this.dependencies.log('error', errorMessage);
    this.#registrations.delete(key);
  }
}
