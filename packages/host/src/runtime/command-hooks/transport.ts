import type { HookPoint } from '@dev3d/core';
import { COMMAND_HOOK_POINTS, listCommandHooks } from '@dev3d/core/internal';
import type { HostMessage } from '@dev3d/guest/protocol/messages';
import { getRegistrationKey, type HookRegistration } from '@dev3d/guest/protocol/registrations';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { McpRuntimeOptions } from '../mcp/client.js';
import type { Transport, TransportFactory, TransportListener } from '../transport.js';
import { HookRunner } from './hook-runner.js';

type CallMessage = Extract<HostMessage, ['call', ...unknown[]]>;

/** Transport that handles hook calls with a plugin's command hooks, and forwards other messages to its MCP servers. */
class CommandHookTransport implements Transport {
  readonly enforcesTimeouts = true;
  readonly #runner: HookRunner;
  readonly #serverTransport: Transport;
  readonly #pointsByKey = new Map<string, HookPoint>();
  readonly #controllersByCallId = new Map<number, AbortController>();

  constructor(
    options: McpRuntimeOptions,
    createServerTransport: TransportFactory,
    private readonly listener: TransportListener,
  ) {
    const { manifest } = options.activation;
    const points = new Set(listCommandHooks(manifest).map(({ event }) => COMMAND_HOOK_POINTS[event]));
    const registrations = Array.from(points, (point): HookRegistration => ({
      kind: 'hook',
      name: `${point}#1`,
      point,
    }));
    for (const hook of registrations) this.#pointsByKey.set(getRegistrationKey(manifest, hook), hook.point);
    this.#runner = new HookRunner(options);
    this.#serverTransport = createServerTransport({
      ...listener,
      onMessage(message) {
        if (Array.isArray(message) && message[0] === 'activated')
          for (const registration of registrations) listener.onMessage(['register', registration]);
        listener.onMessage(message);
      },
    });
  }

  send(message: HostMessage): void {
    const point = message[0] === 'call' ? this.#pointsByKey.get(message[2]) : undefined;
    const cancelledCall = message[0] === 'cancel' ? this.#controllersByCallId.get(message[1]) : undefined;
    if (point) void this.#handleCall(point, message as CallMessage);
    else if (cancelledCall) cancelledCall.abort();
    else this.#serverTransport.send(message);
  }

  async kill(): Promise<void> {
    await Promise.all([this.#runner.stop(), this.#serverTransport.kill()]);
  }

  async #handleCall(point: HookPoint, [, id, , input, caller]: CallMessage): Promise<void> {
    const controller = new AbortController();
    this.#controllersByCallId.set(id, controller);
    try {
      const output = await this.#runner.runHooks(point, input, caller?.sessionId ?? '', controller.signal);
      this.listener.onMessage(['result', id, output]);
    } catch (error) {
      this.listener.onMessage(['fault', id, 'threw', getErrorMessage(error)]);
    } finally {
      this.#controllersByCallId.delete(id);
      // If one hook has failed, this ends the others of the same event.
      controller.abort();
    }
  }
}

/** Adds the plugin's command hooks, if it has any, to the runtime of its MCP servers. */
export function withCommandHooks(options: McpRuntimeOptions, createTransport: TransportFactory): TransportFactory {
  if (listCommandHooks(options.activation.manifest).length === 0) return createTransport;
  return (listener) => new CommandHookTransport(options, createTransport, listener);
}
