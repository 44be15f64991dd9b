import { setImmediate } from 'node:timers/promises';

let pendingBatch: Promise<void> | undefined;

/**
 * Resolves once the event loop has read every socket that is ready. The calls that then start together reach a plugin
 * in one write, and a write that wakes a process costs as much as the rest of a small request.
 */
export function waitForCallBatch(): Promise<void> {
  pendingBatch ??= setImmediate().then(() => {
    pendingBatch = undefined;
  });
  return pendingBatch;
}
