import type { Disposer } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { runIdOf, type AgentEvent } from '../events.js';
import type { LiveRun } from './live-run.js';
import type { RunDetails } from './run-types.js';

export interface ActiveRun {
  live: LiveRun;
  ended: Promise<RunDetails>;
}

/** The runs that this agent is executing. It passes each its own events, as the host has redacted them. */
export class ActiveRuns {
  readonly #runs = new Map<string, ActiveRun>();
  #stopObserving: Disposer | undefined;

  constructor(private readonly host: Pick<PluginHost, 'observe'>) {}

  /** Where `userId` is not undefined, another user's run is not found. */
  findRun(id: string, userId?: string | null): ActiveRun | undefined {
    const run = this.#runs.get(id);
    return userId === undefined || (run?.live.userId ?? null) === userId ? run : undefined;
  }

  addRun(run: ActiveRun): void {
    this.#runs.set(run.live.runId, run);
    // The host serializes events only while it has an observer.
    this.#stopObserving ??= this.host.observe({
      event: (event: AgentEvent) => this.#runs.get(runIdOf(event) ?? '')?.live.recordEvent(event),
    });
  }

  removeRun(id: string): void {
    this.#runs.delete(id);
    if (this.#runs.size > 0) return;
    this.#stopObserving?.();
    this.#stopObserving = undefined;
  }

  async waitForAll(): Promise<void> {
    await Promise.allSettled([...this.#runs.values()].map(({ ended }) => ended));
  }
}
