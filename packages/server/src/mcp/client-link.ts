/* eslint-disable @typescript-eslint/no-deprecated -- clients still use sampling and log messages */
import type { McpCallClient, McpObject } from '@dev3d/host';
import { MAX_TIMER_MS } from '@dev3d/utils/timers';
import {
  CLIENT_CAPABILITIES_META_KEY,
  LOG_LEVEL_META_KEY,
  type RequestId,
  type Server,
} from '@modelcontextprotocol/server';
import type { CallContext } from './call-context.js';
import type { CallChannel } from './resumable-calls.js';

const LOG_LEVELS: unknown[] = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'];

/** The server that made a request validates its result. */
const PASSTHROUGH_SCHEMA = {
  '~standard': { version: 1, vendor: 'dev3d', validate: (value: unknown) => ({ value }) },
} as const;

const meetsLogLevel = ({ level }: McpObject, minLevel: unknown): boolean =>
  LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(minLevel);

/** Delivers the requests and notifications of the plugins' servers to one client. */
export class ClientLink {
  /** Set by `logging/setLevel`, in the 2025 revisions. */
  logLevel: string | undefined;

  constructor(private readonly server: Server) {}

  /** Send errors of a disconnected client are ignored. */
  sendNotification(method: string, params: McpObject, relatedRequestId?: RequestId): void {
    if (method === 'notifications/message' && !meetsLogLevel(params, this.logLevel)) return;
    this.server.notification({ method, params }, { relatedRequestId }).catch(() => undefined);
  }

  /** For a client of the 2025 revisions. Over HTTP, a message goes on the stream of `relatedRequestId`. */
  createSessionClient(relatedRequestId?: RequestId): McpCallClient {
    return {
      id: this,
      capabilities: this.server.getClientCapabilities(),
      logLevel: this.logLevel,
      handleRequest: (method, params, signal) =>
        this.server.request({ method, params }, PASSTHROUGH_SCHEMA, {
          relatedRequestId,
          signal,
          timeout: MAX_TIMER_MS,
        }),
      // An elicitation may complete after its call, whose stream is closed by then.
      onNotification: (method, params) =>
        this.sendNotification(method, params, method === 'notifications/message' ? relatedRequestId : undefined),
    };
  }
}

function sendLog({ mcpReq }: CallContext, method: string, params: McpObject): void {
  if (method === 'notifications/message') mcpReq.notify({ method, params }).catch(() => undefined);
}

/** For a client of the 2025 revisions that has no session, and so has declared no capability or log level. */
export function createSessionlessClient(context: CallContext): McpCallClient {
  return {
    id: context,
    handleRequest: (method) => Promise.reject(new Error(`A client without a session cannot receive ${method}.`)),
    onNotification: (method, params) => sendLog(context, method, params),
  };
}

/** For a client of the 2026 revision, which states its capabilities and log level in each request. */
export function createStatelessClient(id: unknown, { getContext, handleRequest }: CallChannel): McpCallClient {
  const envelope: McpObject = { ...getContext().mcpReq.envelope };
  const logLevel = envelope[LOG_LEVEL_META_KEY] as string | undefined;
  return {
    id,
    capabilities: envelope[CLIENT_CAPABILITIES_META_KEY] as McpCallClient['capabilities'],
    logLevel,
    handleRequest,
    onNotification(method, params) {
      if (logLevel !== undefined && meetsLogLevel(params, logLevel)) sendLog(getContext(), method, params);
    },
  };
}
