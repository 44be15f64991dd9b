import type { HookPoint } from '@dev3d/core';

interface HookOrigin {
  pluginId: string;
  point: HookPoint;
}

/** Tracks which hooks are waiting for each child session, to limit the recursion of a hook that starts sessions. */
export class HookRecursionTracker {
  readonly #runs = new Set<{ sessionId: string; origins: HookOrigin[] }>();

  /** Records, until `run` settles, that the session was started by the hook `origin` and by its parent session's hooks. */
  async trackSession<Result>(
    sessionId: string,
    { origin, parentSessionId }: { origin: HookOrigin | undefined; parentSessionId: string | undefined },
    run: () => Promise<Result>,
  ): Promise<Result> {
    const entry = { sessionId, origins: [...this.#getOrigins(parentSessionId), ...(origin ? [origin] : [])] };
    this.#runs.add(entry);
    try {
      return await run();
    } finally {
      this.#runs.delete(entry);
    }
  }

  /** Returns the number of calls of this hook among the session's ancestors. */
  getDepth(sessionId: string | undefined, { pluginId, point }: HookOrigin): number {
    return this.#getOrigins(sessionId).filter((origin) => origin.pluginId === pluginId && origin.point === point)
      .length;
  }

  #getOrigins(sessionId: string | undefined): HookOrigin[] {
    return [...this.#runs].findLast((run) => run.sessionId === sessionId)?.origins ?? [];
  }
}
