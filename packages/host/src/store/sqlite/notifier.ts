import { writeFileSync } from 'node:fs';
import type { StoreListener } from '../../api/store.js';
import { PathWatcher } from '../path-watcher.js';

/** Covers a writer that was killed between its commit and its signal, and file systems without change events. */
const KEEP_ALIVE_MS = 30_000;

export interface Notification {
  sequence: number;
  collection: string;
}

/**
 * Notifies the subscribers of one database. A writer rewrites a signal file after its commit, because the change event of
 * the database's own files comes before the commit is visible.
 */
export class SqliteNotifier {
  readonly #listeners = new Set<StoreListener>();
  #lastSequence: number | undefined;
  #subscription: DisposableStack | undefined;

  constructor(
    private readonly signalFile: string | undefined,
    /** Returns the notifications after `sequence`, in order. */
    private readonly readNotifications: (sequence: number) => Notification[],
    private readonly readLastSequence: () => number,
  ) {}

  subscribe(listener: StoreListener): () => void {
    const subscriber: StoreListener = (collection) => listener(collection);
    this.#listeners.add(subscriber);
    this.#subscription ??= this.#startWatching();
    return () => {
      this.#listeners.delete(subscriber);
      if (this.#listeners.size > 0) return;
      this.#subscription?.dispose();
      this.#subscription = undefined;
    };
  }

  signalCommit(): void {
    if (this.#listeners.size > 0) queueMicrotask(() => this.#notifyListeners());
    try {
      if (this.signalFile !== undefined) writeFileSync(this.signalFile, '', { mode: 0o600 });
    } catch {
      // The commit is durable, so it must not be reported as failed. The keep-alive finds it.
    }
  }

  #startWatching(): DisposableStack {
    const subscription = new DisposableStack();
    subscription.use(setInterval(() => this.#notifyListeners(), KEEP_ALIVE_MS).unref());
    // With no inotify watch left, only the keep-alive finds changes.
    const watcher = new PathWatcher(
      () => this.#notifyListeners(),
      () => undefined,
    );
    subscription.defer(() => watcher.close());
    if (this.signalFile !== undefined) watcher.setPaths([this.signalFile]);
    this.#lastSequence = this.#tryReadLastSequence();
    return subscription;
  }

  #tryReadLastSequence(): number | undefined {
    try {
      return this.readLastSequence();
    } catch {
      return undefined;
    }
  }

  /** After a failed read, the changes are unknown, which the result gives as undefined. */
  #readChangedCollections(): (string | undefined)[] {
    if (this.#lastSequence === undefined) {
      this.#lastSequence = this.#tryReadLastSequence();
      return [undefined];
    }
    try {
      const notifications = this.readNotifications(this.#lastSequence);
      this.#lastSequence = notifications.at(-1)?.sequence ?? this.#lastSequence;
      return notifications.map(({ collection }) => collection);
    } catch {
      return [undefined];
    }
  }

  #notifyListeners(): void {
    if (this.#listeners.size === 0) return;
    for (const collection of this.#readChangedCollections())
      for (const listener of this.#listeners) listener(collection);
  }
}
