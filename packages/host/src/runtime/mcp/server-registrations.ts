import type { Activation, GuestMessage } from '@dev3d/guest/protocol/messages';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { validateRegistration } from '@dev3d/guest/protocol/validate-registration';
import type { ServerRunner } from './server-runner.js';
import { createOmissionNotice, type CallTarget, type ToolBinding } from './tool-bindings.js';

export interface ToolRoute extends CallTarget {
  runner: ServerRunner;
}

/** The registrations that one plugin's MCP servers have published, and the server that handles each. */
export class ServerRegistrations {
  readonly #registrationByKey = new Map<string, Registration>();
  readonly #routeByKey = new Map<string, ToolRoute>();
  readonly #keysByRunner = new Map<ServerRunner, string[]>();

  constructor(
    private readonly activation: Activation,
    private readonly emitMessage: (message: GuestMessage) => void,
    private readonly redact: (text: string) => string,
  ) {}

  findRoute(key: string): ToolRoute | undefined {
    return this.#routeByKey.get(key);
  }

  /** Replaces one server's registrations. The session receives only the difference. */
  publish(runner: ServerRunner, bindings: ToolBinding[]): void {
    const previousJsonByKey = new Map<string, string>();
    for (const key of this.#keysByRunner.get(runner) ?? []) {
      previousJsonByKey.set(key, JSON.stringify(this.#registrationByKey.get(key)));
      this.#registrationByKey.delete(key);
      this.#routeByKey.delete(key);
    }
    const current = new Map(bindings.flatMap((binding) => this.#addBinding(runner, binding)));
    this.#keysByRunner.set(runner, [...current.keys()]);
    const hasChanged = (key: string): boolean => previousJsonByKey.get(key) !== JSON.stringify(current.get(key));
    for (const key of previousJsonByKey.keys()) if (hasChanged(key)) this.emitMessage(['unregister', key]);
    for (const [key, registration] of current) if (hasChanged(key)) this.emitMessage(['register', registration]);
  }

  /** Returns what was added: the binding, a notice in place of an invalid tool, or nothing for an invalid notice. */
  #addBinding(runner: ServerRunner, { registration, target }: ToolBinding): [key: string, Registration][] {
    const { manifest, limits } = this.activation;
    try {
      const [key, validated] = validateRegistration(this.#registrationByKey, registration, manifest, limits);
      if (target) this.#routeByKey.set(key, { ...target, runner });
      return [[key, validated]];
    } catch (error) {
      return target
        ? this.#addBinding(runner, createOmissionNotice(runner.server, target.name, error, this.redact))
        : [];
    }
  }
}
