import { createHook } from 'node:async_hooks';
import { setImmediate } from 'node:timers/promises';
import { mapStack } from '@dev3d/bundle/internal';

const HANDLE_DESCRIPTIONS: Record<string, string | undefined> = {
  Timeout: 'a timer',
  TCPWRAP: 'a connection',
  TCPSERVERWRAP: 'a server',
  UDPWRAP: 'a socket',
  PROCESSWRAP: 'a child process',
  FSEVENTWRAP: 'a file watcher',
};

interface Handle {
  kind: string;
  frame: string;
  bundlePath: string;
  resource: { hasRef?: () => boolean | undefined };
}

/**
 * Tracks the handles (timers, sockets, watchers) that code compiled into `cacheDir` opens in this process. The returned
 * function stops tracking, and describes the handles that still keep the process alive.
 */
export function trackHandles(cacheDir: string): () => Promise<string[]> {
  const openHandles = new Map<number, Handle>();
  const hook = createHook({
    init(id, type, _trigger, resource) {
      const kind = HANDLE_DESCRIPTIONS[type];
      if (kind === undefined) return;
      // Uses the first frame outside Node and this hook, so that a host timer is not attributed to the calling plugin.
      const frames = (new Error().stack ?? '').split('\n').slice(2);
      const frame = frames.find((line) => !/[( ]node:|<anonymous>\)$/.test(line)) ?? '';
      const pathIndex = frame.indexOf(cacheDir);
      if (pathIndex >= 0)
        openHandles.set(id, { kind, frame, bundlePath: frame.slice(pathIndex).replace(/:\d+:\d+\)?$/, ''), resource });
    },
    destroy: (id) => openHandles.delete(id),
  }).enable();
  return async () => {
    // A handle that was just closed is destroyed in the next turn of the event loop, and reported in the one after.
    for (let turn = 0; turn < 3; turn++) await setImmediate();
    hook.disable();
    return [...openHandles.values()]
      .filter(({ resource }) => resource.hasRef?.() !== false)
      .map(
        ({ kind, frame, bundlePath }) =>
          `${kind} is still open, from ${mapStack(frame, bundlePath).replace(/^\s*at /, '')}`,
      );
  };
}
