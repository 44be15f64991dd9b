import type { Disposer } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';

/** Coalesces a burst of registrations or reloads into one notification. */
const DEBOUNCE_MS = 25;

/** Whether a change concerns the lists of `userId`, or without it those of a client that has no user. */
type AffectsUser = (userId: string | undefined) => boolean;

/** Calls `onChange` soon after any plugin has changed, if `isRelevant` at the time of the change. */
export function watchPlugins(
  host: PluginHost,
  onChange: (affectsUser: AffectsUser) => void,
  isRelevant = (): boolean => true,
): Disposer {
  let timer: NodeJS.Timeout | undefined;
  /** Contains undefined after a change that concerns everyone. */
  let changedUserIds = new Set<string | undefined>();
  const stop = host.observe({
    event({ type, caller }) {
      if (type !== 'plugins.updated' || !isRelevant()) return;
      changedUserIds.add(caller?.userId);
      timer ??= setTimeout(() => {
        const userIds = changedUserIds;
        changedUserIds = new Set();
        timer = undefined;
        onChange((userId) => userIds.has(undefined) || userIds.has(userId));
      }, DEBOUNCE_MS).unref();
    },
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}
