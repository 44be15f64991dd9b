import type { PluginServer, Problem } from '@dev3d/core';
import { createCrashProblem } from '../crash-problem.js';
import { computeBackoffMs } from '../restart-policy.js';
import { Supervisor, type CrashKind } from '../supervisor.js';
import type { McpRuntimeOptions } from './client.js';
import type { ServerListing } from './server-listing.js';
import type { ServerRequests } from './server-requests.js';
import { createServerConnection, type ServerConnection } from './server-connection.js';

const RECONNECT_BASE_MS = 2_000;
const MAX_RECONNECT_MS = 300_000;

export interface Outage {
  message: string;
  /** A `server-unavailable` problem, followed by its causes. */
  problems: Problem[];
}

interface ServerRunnerListener {
  requests: ServerRequests;
  onListing: (listing: ServerListing) => Promise<void>;
  /** The server's tools are unavailable. With `isPermanent`, it will not be started again. */
  onOutage: (outage: Outage, isPermanent: boolean) => void;
}

/** Runs one MCP server under its own supervisor, so that it starts, fails and restarts independently of its siblings. */
export class ServerRunner {
  readonly supervisor: Supervisor<ServerConnection>;
  /** The causes of the latest failed start or permanent failure. */
  #failureProblems: Problem[] = [];

  constructor(
    readonly server: PluginServer,
    private readonly options: McpRuntimeOptions,
    private readonly listener: ServerRunnerListener,
  ) {
    this.supervisor = new Supervisor({
      limits: options.activation.limits,
      isRemote: server.type !== 'stdio',
      createSession: () =>
        createServerConnection(server, options, {
          requests: listener.requests,
          onListing: listener.onListing,
          onCrash: (connection, cause, kind, problems) => this.#handleCrash(connection, cause, kind, problems),
        }),
      onStartSettled: (_failure, problems) => {
        if (!this.supervisor.isStopped) this.#failureProblems = problems;
      },
      onPermanentFailure: (reason, problems) => {
        this.#failureProblems = problems;
        if (!this.supervisor.hasStarted) return this.#reportStartFailure(reason, true);
        this.#reportOutage(`the MCP server "${server.name}" is no longer started: ${reason}`, true);
      },
    });
  }

  /** Resolves after the first attempt. An unreachable remote server has no tool whose call would start it, so a timer retries. */
  async start(attemptNumber = 1): Promise<void> {
    const failure = await this.supervisor.ensureStarted();
    if (failure === undefined || this.supervisor.isStopped) return;
    this.#reportStartFailure(failure, false);
    const delayMs = Math.min(computeBackoffMs(RECONNECT_BASE_MS, attemptNumber), MAX_RECONNECT_MS);
    setTimeout(() => void this.start(attemptNumber + 1), delayMs).unref();
  }

  /** Only a local process can be killed, so a remote server is not probed. */
  probeLiveness(): void {
    if (this.server.type === 'stdio') this.supervisor.runningSession?.healthCheck.probeLiveness();
  }

  /** Returns a `server-unavailable` problem with `cause`, followed by `causeProblems`. */
  listOutageProblems(cause: string, causeProblems = this.#failureProblems): Problem[] {
    const { name, type } = this.server;
    const details = { server: name, type, hasStarted: this.supervisor.hasStarted, cause };
    return [
      { code: 'server-unavailable', message: `The MCP server "${name}" is unavailable.`, details },
      ...causeProblems,
    ];
  }

  #reportOutage(cause: string, isPermanent: boolean): void {
    const message = this.options.redact(cause);
    this.listener.onOutage({ message, problems: this.listOutageProblems(message) }, isPermanent);
  }

  #reportStartFailure(cause: string, isPermanent: boolean): void {
    this.#reportOutage(`the MCP server "${this.server.name}" did not start: ${cause}`, isPermanent);
  }

  #handleCrash(connection: ServerConnection, cause: string, kind: CrashKind, problems?: Problem[]): void {
    if (this.supervisor.runningSession !== connection) return;
    if (kind === 'abandoned') this.options.log('warn', `the MCP server "${this.server.name}" was stopped: ${cause}`);
    else {
      const serverCause = `the MCP server "${this.server.name}": ${cause}`;
      this.options.log('error', `crashed: ${serverCause}`, createCrashProblem(serverCause));
    }
    this.supervisor.handleCrash(connection, cause, kind, problems);
    if (kind === 'abandoned') void this.supervisor.ensureStarted();
  }
}
