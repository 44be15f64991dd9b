import {
  ACCESS_DENIED,
  MAX_REPORTED_DENIALS,
  formatDenial,
  type Denial,
  type DeniedPlugin,
  type MissingPermission,
} from '../protocol/denials.js';

const MAX_RECENT_DENIALS = 100;

/**
 * Records the operations denied to this process. Libraries often discard the cause ("fetch failed"), so each denial is
 * also logged, and appended to the next error.
 */
export class Denials {
  /** The id of the most recent call. Ids increase monotonically, so they order denials relative to calls. */
  latestCallId = 0;
  /** Environment variables that the plugin read and that were undefined. */
  readonly missingVariables = new Set<string>();
  readonly #recent = new Map<string, { callId: number; denial: Denial }>();

  constructor(
    private readonly plugin: DeniedPlugin,
    private readonly log: (message: string, denial: Denial) => void,
  ) {}

  deny(operation: string, permission: MissingPermission, note?: string): Error {
    const message = formatDenial(this.plugin, operation, permission);
    return this.record(note === undefined ? message : `${message}\n${note}`, { operation, permission });
  }

  record(message: string, denial: Denial): Error {
    if (!this.#recent.delete(message)) this.log(message, denial);
    this.#recent.set(message, { callId: this.latestCallId, denial });
    for (const oldest of this.#recent.keys()) {
      if (this.#recent.size <= MAX_RECENT_DENIALS) break;
      this.#recent.delete(oldest);
    }
    return Object.assign(new Error(message), { code: ACCESS_DENIED });
  }

  recordMissingVariable(name: string): void {
    this.record(...this.#describeVariable(name));
  }

  explain(text: string, sinceCallId: number): { text: string; denials: Denial[] } {
    const recent = [...this.#recent]
      .filter(([, { callId }]) => callId >= sinceCallId)
      .map(([message, { denial }]) => [message, denial] as const);
    const names = (text.match(/\b[A-Z][A-Z0-9_]{3,}\b/g) ?? []).filter((word) => this.missingVariables.has(word));
    const reported = [...new Map([...recent, ...names.map((name) => this.#describeVariable(name))])].slice(
      -MAX_REPORTED_DENIALS,
    );
    return {
      text: [text, ...reported.map(([message]) => message).filter((message) => !text.includes(message))].join('\n'),
      denials: reported.map(([, denial]) => denial),
    };
  }

  #describeVariable(name: string): [message: string, denial: Denial] {
    const denial: Denial = { operation: `the environment variable ${name}`, permission: { kind: 'env', value: name } };
    return [formatDenial(this.plugin, denial.operation, denial.permission), denial];
  }
}
