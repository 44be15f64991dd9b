import type { Disposer } from '@dev3d/core';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { Log } from '@dev3d/guest/protocol/log';
import type { Observer } from '../api/dispatcher.js';

type Listeners = { [Topic in keyof Observer]-?: Set<NonNullable<Observer[Topic]>> };

/** The application's listeners, by topic. */
export class Observers {
  readonly listeners: Listeners = { event: new Set(), call: new Set(), status: new Set() };

  constructor(private readonly log: Log) {}

  add({ event, call, status }: Observer): Disposer {
    const disposers = [
      this.#addListener(this.listeners.event, event),
      this.#addListener(this.listeners.call, call),
      this.#addListener(this.listeners.status, status),
    ];
    return () => disposers.forEach((dispose) => dispose());
  }

  #addListener<Args extends unknown[]>(
    listeners: Set<(...args: Args) => void>,
    listener: ((...args: Args) => unknown) | undefined,
  ): Disposer {
    const logError = (error: unknown): void => this.log('warn', `an observer threw: ${getErrorMessage(error)}`);
    const safeListener = (...args: Args): void => {
      try {
        const result = listener?.(...args);
        if (result instanceof Promise) result.catch(logError);
      } catch (error) {
        logError(error);
      }
    };
    if (listener) listeners.add(safeListener);
    return () => {
      listeners.delete(safeListener);
    };
  }
}
