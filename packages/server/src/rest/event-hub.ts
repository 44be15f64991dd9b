import type { EventInput, Disposer } from '@dev3d/core';
import { scheduleExpiry, type Identity } from '../access/identity.js';
import { UserQuota } from '../access/user-quota.js';
import { ServerError } from './errors.js';
import type { StreamNotice } from './response-types.js';
import { serializeEvent } from './serializers.js';

const MAX_STREAMS = 100;
const MAX_STREAMS_PER_USER = 8;
/** A subscriber whose unread output exceeds this receives a `resync` event instead. */
export const MAX_BACKLOG_CHARACTERS = 2 ** 20;
/** Proxies close idle connections. */
const HEARTBEAT_MS = 15_000;

type PublishedEvent = EventInput | StreamNotice;

const formatSseMessage = (event: PublishedEvent): string => `data: ${serializeEvent({ at: Date.now(), ...event })}\n\n`;

interface Subscriber {
  send: (text: string) => void;
  end: () => void;
}

/** Sends server-sent events to the open streams. */
export class EventHub {
  readonly #subscribers = new Set<Subscriber>();
  readonly #subscribersByUser = new Map<string, Set<Subscriber>>();
  readonly #userQuota = new UserQuota(MAX_STREAMS_PER_USER, 'too-many-streams', 'open event streams');
  #stopProducers: Disposer | undefined;

  /** `startProducers` runs when the first subscriber connects, and its disposer when the last disconnects. */
  constructor(
    private readonly startProducers: () => Disposer,
    private readonly maxStreams = MAX_STREAMS,
  ) {}

  hasUser(userId: string): boolean {
    return this.#subscribersByUser.has(userId);
  }

  /** Sends `event` to the streams of `userId`, or without it to every stream. */
  publish(event: PublishedEvent, userId?: string): void {
    const subscribers = userId === undefined ? this.#subscribers : this.#subscribersByUser.get(userId);
    if (!subscribers?.size) return;
    const message = formatSseMessage(event);
    for (const subscriber of subscribers) subscriber.send(message);
  }

  open(identity: Identity): ReadableStream<Uint8Array> {
    if (this.#subscribers.size >= this.maxStreams)
      throw new ServerError('too-many-streams', `${this.maxStreams} event streams are open. Close one, and try again.`);
    let backlog = formatSseMessage({ type: 'resync', reason: 'connected' });
    let ended = false;
    let resumePull: (() => void) | undefined;
    const subscriber: Subscriber = {
      send(text) {
        if (backlog.length > MAX_BACKLOG_CHARACTERS) backlog = formatSseMessage({ type: 'resync', reason: 'overflow' });
        backlog += text;
        resumePull?.();
      },
      end: () => {
        ended = true;
        resources.dispose();
        resumePull?.();
        if (this.#subscribers.delete(subscriber) && this.#subscribers.size === 0) this.#stopProducers?.();
      },
    };
    const resources = new DisposableStack();
    if (!identity.operator) resources.defer(this.#addUserSubscriber(identity.userId, subscriber));
    resources.use(setInterval(() => subscriber.send(':\n\n'), HEARTBEAT_MS).unref());
    resources.use(scheduleExpiry(identity, subscriber.end));
    if (this.#subscribers.add(subscriber).size === 1) this.#stopProducers = this.startProducers();
    return new ReadableStream(
      {
        async pull(controller) {
          if (backlog === '' && !ended) await new Promise<void>((resolve) => (resumePull = resolve));
          if (backlog === '') controller.close();
          else controller.enqueue(Buffer.from(backlog));
          backlog = '';
        },
        cancel: subscriber.end,
      },
      { highWaterMark: 0 },
    );
  }

  close(): void {
    for (const subscriber of this.#subscribers) subscriber.end();
  }

  #addUserSubscriber(userId: string, subscriber: Subscriber): Disposer {
    const releaseQuota = this.#userQuota.acquire(userId);
    const subscribers = this.#subscribersByUser.getOrInsertComputed(userId, () => new Set()).add(subscriber);
    return () => {
      releaseQuota();
      subscribers.delete(subscriber);
      if (subscribers.size === 0) this.#subscribersByUser.delete(userId);
    };
  }
}
