import type { Abortable } from '@dev3d/core';
import type { RequestName } from '../protocol/requests.js';
import type { GuestContext } from './context.js';

type ReplyCallback = (errorMessage: string | null, value: unknown) => void;

/** Sends the plugin's requests to the host, which checks permissions and validates arguments. */
export class Requests {
  readonly #pendingRequests = new Map<number, ReplyCallback>();
  #lastId = 0;

  constructor(private readonly guest: GuestContext) {}

  /** Blocks until the host responds. */
  sendSync(name: RequestName, ...args: unknown[]): unknown {
    return this.guest.requestSync([name, args, this.guest.calls.getCurrentCallId()]);
  }

  async send(name: RequestName, args: unknown[], { signal }: Abortable = {}): Promise<unknown> {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const cancelRequest = (): void => {
      this.settle(id, 'withdrawn', undefined);
      this.guest.send(['withdraw', id]);
    };
    try {
      const [errorMessage, value] = await new Promise<Parameters<ReplyCallback>>((resolve) => {
        this.#pendingRequests.set(id, (...outcome) => resolve(outcome));
        this.guest.send(['request', id, [name, args, this.guest.calls.getCurrentCallId()]]);
        signal?.addEventListener('abort', cancelRequest);
      });
      if (errorMessage === null) return value;
      signal?.throwIfAborted();
      throw new Error(errorMessage);
    } finally {
      this.#pendingRequests.delete(id);
      signal?.removeEventListener('abort', cancelRequest);
    }
  }

  settle(id: number, errorMessage: string | null, value: unknown): void {
    this.#pendingRequests.get(id)?.(errorMessage, value);
  }
}
