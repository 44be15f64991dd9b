import type { PluginApi, Disposer } from '@dev3d/core';
import { createUnsupportedReporter, type UnsupportedReporter } from '../unsupported-features.js';

/** The state that the namespaces of Alisio's API share. */
export interface Bridge {
  native: PluginApi;
  reportUnsupported: UnsupportedReporter;
  /** The unsupported members of the API that the plugin has read. */
  missingMembers: Set<string>;
  /** Whether `setup` has finished. */
  ready: boolean;
  /** Alisio calls tools and commands in a session. This id is used when the caller has no session. */
  fallbackSessionId: string;
  /** Tracks a registration for `rollBack`, and returns an idempotent disposer. */
  trackDisposer: (dispose: Disposer) => Disposer;
  rollBack: () => void;
}

export function createBridge(native: PluginApi): Bridge {
  const disposers = new Set<Disposer>();
  return {
    native,
    reportUnsupported: createUnsupportedReporter(native),
    missingMembers: new Set(),
    ready: false,
    fallbackSessionId: `${native.manifest.foreign?.toolPrefix ?? ''}session`,
    trackDisposer(dispose) {
      const disposeOnce = (): void => {
        if (disposers.delete(disposeOnce)) dispose();
      };
      disposers.add(disposeOnce);
      return disposeOnce;
    },
    rollBack: () => [...disposers].reverse().forEach((dispose) => dispose()),
  };
}
