import type { PluginApi, Disposer } from '@dev3d/core';
import { EVENT_TYPES, findClosestMatch } from '@dev3d/core/internal';
import { describeType } from '@dev3d/utils/type-guards';
import type { GuestContext } from './context.js';

interface Subscription {
  /** Each handler is wrapped, so that two subscriptions of one function are disposed of independently. */
  listeners: Set<{ handler: (event: never) => unknown }>;
  unregister: Disposer;
}

export function createEvents(guest: GuestContext): {
  on: PluginApi['on'];
  deliver: (type: string, payload: string | object) => void;
  /** Resolves when no handler is running. */
  waitForHandlers: () => Promise<void>;
} {
  const subscriptions = new Map<string, Subscription>();
  const runningHandlers = new Set<Promise<unknown>>();

  const subscribe = (type: string): Subscription => {
    const subscription: Subscription = {
      listeners: new Set(),
      unregister: guest.register({ kind: 'event', name: type }),
    };
    subscriptions.set(type, subscription);
    // An application may define its own event types, so only a probable typo causes a warning.
    const sameNamespaceTypes = EVENT_TYPES.filter((known) => known.startsWith(type.slice(0, type.indexOf('.') + 1)));
    const closestType =
      findClosestMatch(type, sameNamespaceTypes.length > 0 ? sameNamespaceTypes : EVENT_TYPES) ?? type;
    if (closestType !== type && !guest.activation.manifest.foreign?.customEventTypes)
      guest.log('warn', `subscribed to "${type}", which is no built-in event. Did you mean "${closestType}"?`);
    return subscription;
  };

  return {
    on(type, handler) {
      if (typeof handler !== 'function') {
        throw new Error(`api.on needs an event type and a function; received ${describeType(handler)} as the handler.`);
      }
      const { listeners, unregister } = subscriptions.get(type) ?? subscribe(type);
      const listener = { handler };
      listeners.add(listener);
      return () => {
        if (!listeners.delete(listener) || listeners.size > 0) return;
        subscriptions.delete(type);
        unregister();
      };
    },

    async waitForHandlers() {
      while (runningHandlers.size > 0) await Promise.all(runningHandlers);
    },

    deliver(type, payload) {
      const event = (typeof payload === 'string' ? JSON.parse(payload) : payload) as never;
      const logError = (error: unknown): void => guest.warn(`a handler of "${type}" threw`, error);
      for (const { handler } of [...(subscriptions.get(type)?.listeners ?? [])]) {
        try {
          const result = handler(event);
          if (!(result instanceof Promise)) continue;
          const completion: Promise<void> = result.catch(logError).then(() => void runningHandlers.delete(completion));
          runningHandlers.add(completion);
        } catch (error) {
          logError(error);
        }
      }
    },
  };
}
