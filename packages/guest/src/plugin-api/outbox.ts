/** Batches small messages until the next response or the next event loop iteration. */
export class Outbox {
  readonly #senders = new Set<() => void>();

  constructor(private readonly warn: (description: string, error: unknown) => void) {}

  add(sender: () => void): void {
    if (this.#senders.size === 0) setImmediate(this.flush);
    this.#senders.add(sender);
  }

  readonly flush = (): void => {
    if (this.#senders.size === 0) return;
    for (const send of this.#senders) {
      this.#senders.delete(send);
      try {
        send();
      } catch (error) {
        this.warn('a message was not sent', error);
      }
    }
  };
}
