import type { Problem } from '@dev3d/core';
import { LOG_LEVELS } from '@dev3d/core/internal';
import { LimitError } from '@dev3d/guest/protocol/limit-errors';
import type { Log, LogOrigin } from '@dev3d/guest/protocol/log';
import { CallError, FAULTS, type Activation, type GuestMessage } from '@dev3d/guest/protocol/messages';
import { isOneOf } from '@dev3d/utils/type-guards';
import { createCallId } from '../telemetry/call-identity.js';
import type { HealthCheck } from './health-check.js';
import type { IncomingRequests } from './incoming-requests.js';
import { MessageRateLimit } from './message-rate-limit.js';
import type { CallRecipient, OutgoingCalls } from './outgoing-calls.js';
import { logDenial } from './log-denial.js';
import { parseDenials } from './parse-denials.js';
import { parseExceededLimit } from './parse-exceeded-limit.js';
import type { SessionRegistrations } from './session-registrations.js';
import type { SessionServices } from './session-services.js';

const MAX_ERROR_NAME_LENGTH = 200;

function createThrowProblem(errorName: unknown): Problem {
  const isValidName = typeof errorName === 'string' && errorName.length <= MAX_ERROR_NAME_LENGTH;
  return { code: 'call-threw', message: 'The plugin threw an error.', details: isValidName ? { errorName } : {} };
}

const MALFORMED_MESSAGE = 'it sent a malformed message on its channel';

function requireString(value: unknown): string {
  if (typeof value !== 'string') throw new Error(MALFORMED_MESSAGE);
  return value;
}

interface Dependencies {
  activation: Activation;
  /** The session whose messages these are. Only the calls that were sent to it can be settled. */
  recipient: CallRecipient;
  calls: OutgoingCalls;
  requests: IncomingRequests;
  registrations: SessionRegistrations;
  healthCheck: HealthCheck;
  services: SessionServices;
  log: Log;
  logStack: Log;
  onActivated: () => void;
  onDeactivated: () => void;
  onEventsHandled: () => void;
  /** The plugin has reported that its activation failed, or an uncaught error. */
  onFailed: (cause: string, stack: string, problems: Problem[]) => void;
}

/** Validates and rate-limits each message from a plugin, and passes it to the part of the session that handles it. */
export class GuestMessageRouter {
  readonly #rateLimit: MessageRateLimit;

  constructor(private readonly dependencies: Dependencies) {
    this.#rateLimit = new MessageRateLimit(dependencies.activation.limits.messagesPerSecond);
  }

  /** Throws if the message is malformed, or exceeds a limit. */
  routeMessage(message: unknown): void {
    const { activation, calls, recipient } = this.dependencies;
    if (!Array.isArray(message)) throw new Error(MALFORMED_MESSAGE);
    const [type, callId] = message as unknown[];
    const isResponse = type === 'result' || type === 'fault';
    const isExpectedResponse = isResponse && calls.findSentCall(recipient, callId) !== undefined;
    if (isExpectedResponse) {
      this.#rateLimit.recordResponse();
    } else if (!this.#rateLimit.tryAcceptMessage()) {
      throw new LimitError(
        `it sent more than ${activation.limits.messagesPerSecond} messages in a second.`,
        'messagesPerSecond',
        activation.manifest.id,
      );
    }
    if (isExpectedResponse || !isResponse) this.#dispatchMessage(message as GuestMessage);
  }

  /** The user comes from the host's own record of the call, so a plugin cannot name another. */
  #findLogOrigin(sentCallId: unknown): LogOrigin | undefined {
    const call = this.dependencies.calls.findSentCall(this.dependencies.recipient, sentCallId);
    if (!call) return undefined;
    const userId = call.caller?.userId;
    call.callId ??= createCallId();
    return { callId: call.callId, ...(userId !== undefined && { userId }) };
  }

  #parseProblems(denials: unknown, limit: unknown): Problem[] {
    const { manifest } = this.dependencies.activation;
    return [...parseDenials(manifest, denials), ...parseExceededLimit(manifest.id, limit)];
  }

  /** The fields are untrusted despite their types: each is validated here or by its receiver. */
  #dispatchMessage(message: GuestMessage): void {
    const { calls, recipient, requests, registrations, healthCheck, services, log, logStack } = this.dependencies;
    switch (message[0]) {
      case 'result': {
        const [, callId, value] = message;
        return calls.settle(callId, value);
      }
      case 'fault': {
        const [, callId, fault, errorMessage, stack, denials, limit, errorName] = message;
        if (!isOneOf(FAULTS, fault)) throw new Error(MALFORMED_MESSAGE);
        const origin = this.#findLogOrigin(callId);
        calls.settle(callId, new CallError(fault, requireString(errorMessage), this.#parseProblems(denials, limit)));
        if (stack != null) logStack('warn', requireString(stack), createThrowProblem(errorName), origin);
        return;
      }
      case 'partial': {
        const [, callId, parts] = message;
        if (!Array.isArray(parts)) throw new Error(MALFORMED_MESSAGE);
        return calls.deliverParts(recipient, callId, parts);
      }
      case 'request': {
        const [, requestId, request] = message;
        if (typeof requestId !== 'number') throw new Error(MALFORMED_MESSAGE);
        return requests.startRequest(requestId, request);
      }
      case 'withdraw':
        return requests.cancelRequest(message[1]);
      case 'status':
        return services.updateStatuses(message[1]);
      case 'log':
      case 'trace': {
        const [type, level, text, callId] = message;
        if (!isOneOf(LOG_LEVELS, level)) throw new Error(MALFORMED_MESSAGE);
        const writeLog = type === 'log' ? log : logStack;
        return writeLog(level, requireString(text), undefined, this.#findLogOrigin(callId));
      }
      case 'denied': {
        const [, text, denials] = message;
        return logDenial(log, requireString(text), parseDenials(this.dependencies.activation.manifest, denials)[0]);
      }
      case 'deactivation-failed':
        return logStack('warn', `deactivate() threw: ${requireString(message[1])}`, {
          code: 'deactivation-failed',
          message: 'deactivate() threw.',
          details: {},
        });
      case 'register':
        return registrations.add(message[1]);
      case 'unregister':
        return registrations.delete(message[1]);
      case 'pong':
        return healthCheck.recordPong();
      case 'events-handled':
        return this.dependencies.onEventsHandled();
      case 'activated':
        return this.dependencies.onActivated();
      case 'deactivated':
        return this.dependencies.onDeactivated();
      case 'failed': {
        const [, cause, stack, denials, limit] = message;
        const problems = this.#parseProblems(denials, limit);
        return this.dependencies.onFailed(requireString(cause), requireString(stack), problems);
      }
      default:
        throw new Error(MALFORMED_MESSAGE);
    }
  }
}
