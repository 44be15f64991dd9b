import { createRateLimiter } from '@dev3d/utils/timers';

/** Each response exempts this many other messages, such as state and status changes, from the limit. */
const CREDITS_PER_RESPONSE = 3;
const MAX_CREDITS = 1_000;

/** Limits the messages that a plugin sends unprompted, without limiting the rate of the host's own calls. */
export class MessageRateLimit {
  readonly #tryAcquire: () => boolean;
  #credits = 0;

  constructor(messagesPerSecond: number) {
    this.#tryAcquire = createRateLimiter(messagesPerSecond);
  }

  recordResponse(): void {
    this.#credits = Math.min(this.#credits + CREDITS_PER_RESPONSE, MAX_CREDITS);
  }

  /** Returns false if the message exceeds the limit. */
  tryAcceptMessage(): boolean {
    if (this.#credits === 0) return this.#tryAcquire();
    this.#credits--;
    return true;
  }
}
