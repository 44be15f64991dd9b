import type { Problem } from '@dev3d/core';
import { listServers } from '@dev3d/core/internal';
import type { GuestMessage, HostMessage } from '@dev3d/guest/protocol/messages';
import { getRegistrationKey, type Registration } from '@dev3d/guest/protocol/registrations';
import { withCommandHooks } from '../command-hooks/transport.js';
import type { Transport, TransportFactory, TransportListener } from '../transport.js';
import type { McpRuntimeOptions } from './client.js';
import { ServerCalls } from './server-calls.js';
import { ServerRegistrations } from './server-registrations.js';
import { ServerRunner, type Outage } from './server-runner.js';
import { createFeatureBindings } from './feature-bindings.js';
import { ServerRequests } from './server-requests.js';
import { createNotice, createToolBindings, type ToolBinding } from './tool-bindings.js';

const STARTING_NOTICE: Registration = {
  kind: 'notice',
  name: 'some of its MCP servers are still starting. Their tools are available once they have started.',
  outage: false,
  starting: true,
};

/** Transport that translates host messages into MCP requests to a plugin's servers. */
class McpTransport implements Transport {
  readonly enforcesTimeouts = true;
  readonly #emitMessage: (message: GuestMessage) => void;
  readonly #runners: ServerRunner[];
  readonly #registrations: ServerRegistrations;
  readonly #calls: ServerCalls;
  /** The latest bindings of each server. They are published once the plugin is active. */
  readonly #bindingsByRunner = new Map<ServerRunner, ToolBinding[]>();
  readonly #outageByRunner = new Map<ServerRunner, Outage>();
  readonly #permanentOutages = new Map<ServerRunner, string>();
  /** Calls with no route yet, which a server that is still starting may provide. */
  readonly #deferredCalls = new Map<number, { key: string; input: unknown }>();
  /** `partial`: the plugin is active, and some of its servers are still starting. */
  #phase: 'starting' | 'partial' | 'started' = 'starting';
  #isClosed = false;

  constructor(
    private readonly options: McpRuntimeOptions,
    private readonly listener: TransportListener,
  ) {
    const { onMessage, onCallFailure, findCall } = listener;
    const { activation, paths } = options;
    this.#emitMessage = onMessage;
    this.#registrations = new ServerRegistrations(activation, onMessage, options.redact);
    const requests = new ServerRequests(options, (callId) => {
      // An empty progress update restarts a call's timeout, and reaches no listener.
      onMessage(['partial', callId, []]);
      return findCall(callId) !== undefined;
    });
    this.#calls = new ServerCalls({
      graceMs: activation.limits.graceMs,
      emitMessage: onMessage,
      onCallFailure,
      findCall,
      requests,
    });
    this.#runners = listServers(activation.manifest).map((server) => {
      const runner: ServerRunner = new ServerRunner(server, options, {
        requests,
        onListing: async (listing) => {
          const bindings = [
            ...(await createToolBindings(server, listing, paths.cacheDir, options.redact)),
            ...createFeatureBindings(server, listing, activation.limits),
          ];
          if (this.#outageByRunner.delete(runner)) listener.onOutages(this.#listOutageProblems());
          this.#setBindings(runner, bindings);
        },
        onOutage: (outage, isPermanent) => this.#handleOutage(runner, outage, isPermanent),
      });
      return runner;
    });
    void this.#startServers();
  }

  send(message: HostMessage): void {
    if (message[0] === 'call') {
      const [, id, key, input] = message;
      this.#routeCall(id, key, input);
    } else if (message[0] === 'cancel') {
      const [, id, reason] = message;
      this.#deferredCalls.delete(id);
      this.#calls.cancelCall(id, reason);
    } else if (message[0] === 'ping') {
      queueMicrotask(() => this.#emitMessage(['pong']));
    } else if (message[0] === 'deactivate') {
      void this.#stopServers(this.options.activation.limits.stopMs).then(() => this.#emitMessage(['deactivated']));
    }
  }

  kill(): Promise<void> {
    return this.#stopServers(0);
  }

  /** The plugin becomes active with its first running server, so that no server waits for another. */
  async #startServers(): Promise<void> {
    let startingCount = this.#runners.length;
    await Promise.all(
      this.#runners.map(async (runner) => {
        await runner.start();
        startingCount--;
        if (startingCount === 0 || this.#isClosed) return;
        if (this.#phase === 'starting' && runner.supervisor.runningSession) this.#activatePlugin('partial');
        else this.#resumeDeferredCalls();
      }),
    );
    if (this.#phase !== 'partial') {
      this.#activatePlugin('started');
      return;
    }
    if (this.#isClosed) return;
    this.#phase = 'started';
    // Registering again makes the order of the tools, and the owner of a duplicate name, independent of timing.
    for (const runner of this.#runners) this.#registrations.publish(runner, []);
    this.#publishAllBindings();
    this.#emitMessage(['unregister', getRegistrationKey(this.options.activation.manifest, STARTING_NOTICE)]);
    this.#resumeDeferredCalls();
  }

  async #stopServers(graceMs: number): Promise<void> {
    this.#isClosed = true;
    this.#calls.cancelAll('the plugin is stopping');
    await Promise.all(this.#runners.map(({ supervisor }) => supervisor.stop(graceMs)));
  }

  #activatePlugin(phase: 'partial' | 'started'): void {
    this.#phase = phase;
    if (phase === 'partial') this.#emitMessage(['register', STARTING_NOTICE]);
    this.#publishAllBindings();
    this.#emitMessage(['activated']);
  }

  #publishAllBindings(): void {
    for (const runner of this.#runners) this.#registrations.publish(runner, this.#bindingsByRunner.get(runner) ?? []);
  }

  #setBindings(runner: ServerRunner, bindings: ToolBinding[]): void {
    this.#bindingsByRunner.set(runner, bindings);
    if (this.#phase !== 'starting') this.#registrations.publish(runner, bindings);
  }

  /** The plugin itself fails only if every server has failed permanently and it has no skills, agents or hooks. */
  #handleOutage(runner: ServerRunner, outage: Outage, isPermanent: boolean): void {
    const { activation } = this.options;
    this.#outageByRunner.set(runner, outage);
    const problems = this.#listOutageProblems();
    this.listener.onOutages(problems);
    if (isPermanent) this.#permanentOutages.set(runner, outage.message);
    const hasOtherContributions = activation.manifest.permissions.some(
      (name) => name === 'skills' || name === 'agents',
    );
    const hasUsableServer = this.#permanentOutages.size < this.#runners.length;
    if (hasUsableServer || hasOtherContributions) this.#setBindings(runner, [createNotice(outage.message, true)]);
    else this.listener.onFatalFailure([...this.#permanentOutages.values()].join('\n'), problems);
  }

  #listOutageProblems(): Problem[] {
    return [...this.#outageByRunner.values()].flatMap(({ problems }) => problems);
  }

  #routeCall(id: number, key: string, input: unknown): void {
    const route = this.#registrations.findRoute(key);
    if (!route && this.#phase === 'partial') this.#deferredCalls.set(id, { key, input });
    else this.#calls.startCall(id, route, input);
  }

  #resumeDeferredCalls(): void {
    const calls = [...this.#deferredCalls];
    this.#deferredCalls.clear();
    for (const [id, { key, input }] of calls) this.#routeCall(id, key, input);
  }
}

/** Runs a plugin whose tools are those of MCP servers. */
export function createMcpRuntime(options: McpRuntimeOptions): TransportFactory {
  return withCommandHooks(options, (listener) => new McpTransport(options, listener));
}
