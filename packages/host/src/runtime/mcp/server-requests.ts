import { performance } from 'node:perf_hooks';
import type { LogLevel } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { createDenialProblem, MAX_REPORTED_DENIALS, type Denial } from '@dev3d/guest/protocol/denials';
import { formatLimitHint } from '@dev3d/guest/protocol/limits';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { McpCallClient, McpObject } from '../../api/mcp.js';
import type { Attribution } from './attribution.js';
import { elicitWithService, sampleWithService, type CallService } from './bound-services.js';
import { RPC_CODES, RpcError, type HintedText, type McpRuntimeOptions } from './client.js';
import { listElicitations, omitProtocolMetadata } from './results.js';
import { listRoots } from './roots.js';

const MAX_TRACKED_ELICITATIONS = 1_000;
const MAX_KEEP_ALIVE_INTERVAL_MS = 1_000;

const SAMPLING_DENIAL: Denial = {
  operation: "sampling from the application's models",
  permission: { kind: 'sampling' },
};

const AMBIGUOUS_ORIGIN_MESSAGE =
  'The request was sent to no client, because the server has running or recently cancelled calls from several clients, and does not say which one caused it. Call the tool again later.';

const LOG_LEVEL_BY_MCP_LEVEL = new Map<unknown, LogLevel>([
  ['debug', 'debug'],
  ['info', 'info'],
  ['notice', 'info'],
  ['warning', 'warn'],
]);

function supportsRequest({ capabilities = {} }: McpCallClient, method: string, params: McpObject): boolean {
  const { sampling, elicitation } = capabilities;
  if (method === 'sampling/createMessage') return sampling !== undefined;
  if (!elicitation) return false;
  if (params.mode === 'url') return elicitation.url !== undefined;
  // A capability that names no mode means forms.
  return elicitation.form !== undefined || elicitation.url === undefined;
}

/** Routes the requests and notifications of one plugin's servers to a client, the bound services or the subscribers. */
export class ServerRequests {
  readonly #clientByElicitationId = new Map<unknown, McpCallClient>();
  #pendingCount = 0;
  #latestSamplingDenial: { message: string; time: number } | undefined;

  constructor(
    private readonly options: McpRuntimeOptions,
    /** Returns false if the call has ended. */
    private readonly tryRestartTimeout: (callId: number) => boolean,
  ) {}

  async handleRequest(
    method: string,
    params: McpObject,
    attribution: Attribution,
    signal: AbortSignal,
  ): Promise<unknown> {
    const { access, activation } = this.options;
    const { limits, workspaceRoot } = activation;
    if (method === 'roots/list') return { roots: listRoots(access, workspaceRoot) };
    if (method !== 'sampling/createMessage' && method !== 'elicitation/create')
      throw new RpcError(RPC_CODES.methodNotFound, 'Method not found');
    if (attribution.callIds.length === 0)
      throw new RpcError(RPC_CODES.invalidParams, `A server may send ${method} only while it handles a call.`);
    if (this.#pendingCount >= limits.requests)
      throw new Error(`A server may wait for ${limits.requests} requests at once. ${formatLimitHint('requests')}`);

    // The time that a user or a model takes to respond does not count against the call's timeout.
    const controller = new AbortController();
    const keepCallsAlive = (): void => {
      const activeIds = attribution.callIds.filter((callId) => this.tryRestartTimeout(callId));
      if (activeIds.length > 0) return;
      clearInterval(keepAliveTimer);
      controller.abort(new Error('The call that caused the request has ended.'));
    };
    const keepAliveTimer = setInterval(keepCallsAlive, Math.min(limits.callMs / 4, MAX_KEEP_ALIVE_INTERVAL_MS)).unref();
    this.#pendingCount++;
    try {
      return await this.#forwardRequest(method, params, attribution, AbortSignal.any([signal, controller.signal]));
    } catch (error) {
      if (attribution.origin || !(error instanceof RpcError)) throw error;
      throw new RpcError(
        error.code,
        `${AMBIGUOUS_ORIGIN_MESSAGE} The fallback failed too: ${error.message}`,
        error.data,
      );
    } finally {
      this.#pendingCount--;
      clearInterval(keepAliveTimer);
    }
  }

  handleNotification(server: string, method: string, params: McpObject, getAttribution: () => Attribution): void {
    const { activation, subscriptions } = this.options;
    if (method === 'notifications/message') this.#forwardLog(server, params, getAttribution());
    else if (method === 'notifications/resources/updated' && typeof params.uri === 'string')
      subscriptions.publishUpdate(activation.manifest.id, server, this.options.redactOwnSecrets(params.uri));
    else if (method === 'notifications/elicitation/complete') {
      const { elicitationId } = params;
      this.#notifyClient(this.#clientByElicitationId.get(elicitationId), method, { elicitationId });
      this.#clientByElicitationId.delete(elicitationId);
    }
  }

  /** Records which client is told when each URL elicitation in an error's `data` completes. */
  trackElicitations(errorData: unknown, client: McpCallClient | undefined): void {
    for (const { elicitationId } of listElicitations(errorData))
      if (client) this.#trackElicitation(elicitationId, client);
  }

  /** Adds a sampling denial since `startTime` to a call's failure, because a server may discard the error response. */
  appendSamplingHint({ text, denials }: HintedText, startTime: number): HintedText {
    if (!this.#latestSamplingDenial || this.#latestSamplingDenial.time < startTime) return { text, denials };
    const { message } = this.#latestSamplingDenial;
    return {
      text: text.includes(message) ? text : `${text}\n${message}`,
      denials: [...denials, SAMPLING_DENIAL].slice(-MAX_REPORTED_DENIALS),
    };
  }

  #requireSamplingGrant(): void {
    const { access, activation, log } = this.options;
    if (access.granted.sampling) return;
    const problem = createDenialProblem(activation.manifest, SAMPLING_DENIAL);
    const message = formatProblem(problem);
    if (!this.#latestSamplingDenial) log('warn', message, problem);
    this.#latestSamplingDenial = { message, time: performance.now() };
    throw new RpcError(RPC_CODES.requestRejected, message);
  }

  #trackElicitation(elicitationId: unknown, client: McpCallClient): void {
    const clients = this.#clientByElicitationId;
    clients.set(elicitationId, client);
    if (clients.size > MAX_TRACKED_ELICITATIONS) clients.delete(clients.keys().next().value);
  }

  #notifyClient(client: McpCallClient | undefined, method: string, params: McpObject): void {
    Promise.try(() => client?.onNotification?.(method, params)).catch((error: unknown) =>
      this.options.log('warn', `onNotification threw: ${getErrorMessage(error)}`),
    );
  }

  #forwardLog(server: string, { level, logger, data = null }: McpObject, { origin, isUnsolicited }: Attribution): void {
    const { activation, log, redactValue, subscriptions } = this.options;
    log(LOG_LEVEL_BY_MCP_LEVEL.get(level) ?? 'error', typeof data === 'string' ? data : JSON.stringify(data));
    const loggerName = [activation.manifest.id, server, ...(typeof logger === 'string' ? [logger] : [])].join('/');
    const message = redactValue({ level, logger: loggerName, data });
    if (isUnsolicited) subscriptions.publishLog(message);
    else this.#notifyClient(origin?.mcpClient, 'notifications/message', message);
  }

  #forwardRequest(method: string, params: McpObject, { origin }: Attribution, signal: AbortSignal): Promise<unknown> {
    const { redactOwnSecrets, callService } = this.options;
    const client = origin?.mcpClient;
    if (client && supportsRequest(client, method, params)) {
      if (params.mode === 'url') this.#trackElicitation(params.elicitationId, client);
      return client.handleRequest(
        method,
        redactOwnSecrets({ ...params, _meta: omitProtocolMetadata(params._meta) }),
        signal,
      );
    }
    const callWithOrigin: CallService = (name, ...args) => callService({ name, args, parentCall: origin, signal });
    if (method === 'elicitation/create') return elicitWithService(params, callWithOrigin);
    this.#requireSamplingGrant();
    return sampleWithService(params, callWithOrigin);
  }
}
