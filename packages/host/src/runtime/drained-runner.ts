import type { Successor } from './successor.js';

/** A runner without a process, which queues calls and events until one of these methods is called. Only the first method that is called has an effect. */
export interface DrainedRunner {
  /** Sends the queued calls and events to `successor`. */
  forwardQueuesTo(successor: Successor): void;
  /** Starts the plugin again, even if nothing is queued. */
  restart(): void;
  /** Starts the plugin again if a call or an event is queued. Otherwise the next one starts it. */
  restartOnDemand(): void;
}
