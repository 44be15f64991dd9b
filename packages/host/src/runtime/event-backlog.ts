import { formatProblem } from '@dev3d/core/internal';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Log } from '@dev3d/guest/protocol/log';
import { formatBytes } from '@dev3d/utils/bytes';

interface QueuedEvent {
  type: string;
  json: string;
}

/** The events that arrive while a plugin is starting, up to `limits.backlogBytes`. */
export class EventBacklog {
  #events: QueuedEvent[] = [];
  /** Includes the dropped events. */
  #byteCount = 0;

  constructor(private readonly options: { pluginId: string; limits: Limits; log: Log }) {}

  get isEmpty(): boolean {
    return this.#events.length === 0;
  }

  enqueue(type: string, json: string): void {
    const { pluginId, limits, log } = this.options;
    const wasFull = this.#byteCount > limits.backlogBytes;
    this.#byteCount += json.length;
    if (this.#byteCount <= limits.backlogBytes) {
      this.#events.push({ type, json });
    } else if (!wasFull) {
      const problem = createLimitProblem(
        `more than ${formatBytes(limits.backlogBytes)} of events arrived while it started; dropping the rest.`,
        'backlogBytes',
        pluginId,
      );
      log('warn', formatProblem(problem), problem);
    }
  }

  dequeueAll(): QueuedEvent[] {
    this.#byteCount = 0;
    return this.#events.splice(0);
  }
}
