import type { Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import type { Limits } from '@dev3d/guest/protocol/limits';
import { settlesWithin, startTimer } from '@dev3d/utils/timers';

interface HealthCheckOptions {
  pluginId: string;
  limits: Limits;
  /** The owner calls `recordPong` when the response arrives. */
  sendPing: () => void;
  /** The kind is `abandoned` if the process is still running a call that timed out or was cancelled. */
  onUnresponsive: (cause: string, kind: 'abandoned' | 'crash', problem: Problem) => void;
}

/** Distinguishes a slow process from a blocked one, by whether its event loop responds to a ping. */
export class HealthCheck {
  #pendingPong: PromiseWithResolvers<void> | undefined;
  #pendingProbe: Promise<void> | undefined;
  #heartbeatTimer: NodeJS.Timeout | undefined;

  constructor(private readonly options: HealthCheckOptions) {}

  /** Defined while `probeLiveness` waits for its ping response. Resolves after the outcome has been reported. */
  get pendingProbe(): Promise<void> | undefined {
    return this.#pendingProbe;
  }

  recordPong(): void {
    this.#pendingPong?.resolve();
    this.#pendingPong = undefined;
  }

  /** Requires a ping response within `graceMs`. Used after a call timed out or was cancelled. */
  probeLiveness(): void {
    const { limits, pluginId, onUnresponsive } = this.options;
    this.#pendingProbe ??= settlesWithin(limits.graceMs, this.#ping()).then((hasResponded) => {
      if (!hasResponded) {
        const problem = createLimitProblem(
          `it did not respond for ${limits.graceMs} ms after a call timed out or was cancelled, so it is in a long synchronous operation or an endless loop.`,
          'graceMs',
          pluginId,
        );
        onUnresponsive(formatProblem(problem), 'abandoned', problem);
      }
      this.#pendingProbe = undefined;
    });
  }

  /**
   * Pings every `stallMs`, to detect an endless loop in a timer or an event handler. While `hasCallsInFlight`, the
   * calls' timeouts apply instead, since a tool may compute for its whole timeout.
   */
  startHeartbeat(hasCallsInFlight: () => boolean): void {
    const { limits, pluginId, onUnresponsive } = this.options;
    let previousPing: Promise<void> | undefined;
    let wasBusy = false;
    const checkHeartbeat = (): void => {
      if (!this.#heartbeatTimer) return;
      const isBusy = hasCallsInFlight();
      const isPongOverdue = previousPing !== undefined && previousPing === this.#pendingPong?.promise;
      if (isPongOverdue && !isBusy && !wasBusy) {
        const problem = createLimitProblem(
          `it did not respond for ${limits.stallMs} ms, so it is probably in an endless loop.`,
          'stallMs',
          pluginId,
        );
        return onUnresponsive(formatProblem(problem), 'crash', problem);
      }
      wasBusy = isBusy;
      previousPing = this.#ping();
      scheduleCheck();
    };
    const scheduleCheck = (): void => {
      this.#heartbeatTimer = startTimer(limits.stallMs, () => setImmediate(checkHeartbeat)).unref();
    };
    scheduleCheck();
  }

  stop(): void {
    clearTimeout(this.#heartbeatTimer);
    this.#heartbeatTimer = undefined;
    this.recordPong();
  }

  /** Resolves on the ping response. At most one ping is outstanding. */
  #ping(): Promise<void> {
    if (this.#pendingPong) return this.#pendingPong.promise;
    const pong: PromiseWithResolvers<void> = Promise.withResolvers();
    this.#pendingPong = pong;
    this.options.sendPing();
    return pong.promise;
  }
}
