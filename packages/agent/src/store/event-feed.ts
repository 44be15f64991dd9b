import type { Disposer } from '@dev3d/core';
import type { HostStore } from '@dev3d/host';
import type { StoreEntry, StoreWrite } from '@dev3d/host/store';
import type { AgentEvent } from '../events.js';
import { addVersion } from './documents.js';
import { createDeletions, formatIndex, getCollection, type Scope } from './layout.js';
import { watchCollection } from './watch-collection.js';

/** Has a `FeedEntry` for each run with recent events, by run id. The events themselves are in the run's scope. */
const FEED = 'agent/event-feed';
/** How long a run's events are kept after its last one, for watchers that are behind. */
const EVENT_RETENTION_MS = 60_000;

export interface FeedEntry {
  scope: Scope;
  /** The agent that executes the run. */
  agentId: string;
  /** The number of the run's latest batch of events. */
  sequence: number;
  savedAt: number;
}

const getBatchKey = (runId: string, sequence: number): string => `${runId}/${formatIndex(sequence)}`;

export function createEventWrites(runId: string, entry: FeedEntry, events: AgentEvent[]): StoreWrite[] {
  return [
    { collection: getCollection(entry.scope, 'events'), key: getBatchKey(runId, entry.sequence), value: events },
    { collection: FEED, key: runId, value: addVersion(entry) },
  ];
}

interface FeedOptions {
  isSelected: (runId: string, entry: FeedEntry) => boolean;
  onEvent: (event: AgentEvent) => void;
  onError: (error: unknown) => void;
}

/** Delivers the events that are saved from now on, once each and in order for each run. */
export function watchEventFeed(store: HostStore, { isSelected, onEvent, onError }: FeedOptions): Disposer {
  let isStopped = false;
  const deliveredSequences = new Map<string, number>();
  let revision: number | undefined;

  async function deliverEvents({ key: runId, value }: StoreEntry): Promise<void> {
    const entry = value as FeedEntry | undefined;
    if (!entry || !isSelected(runId, entry)) {
      deliveredSequences.delete(runId);
      return;
    }
    if (revision !== undefined) {
      const batches = await store.list(getCollection(entry.scope, 'events'), {
        after: getBatchKey(runId, deliveredSequences.get(runId) ?? 0),
        before: getBatchKey(runId, entry.sequence + 1),
      });
      for (const event of batches.flatMap((batch) => batch.value as AgentEvent[])) if (!isStopped) onEvent(event);
    }
    deliveredSequences.set(runId, entry.sequence);
  }

  async function readFeed(): Promise<void> {
    const changes = await store.changes(FEED, revision ?? 0);
    for (const entry of changes.entries) await deliverEvents(entry);
    if (changes.isSnapshot) {
      const runIds = new Set(changes.entries.map(({ key }) => key));
      for (const runId of deliveredSequences.keys()) if (!runIds.has(runId)) deliveredSequences.delete(runId);
    }
    revision = changes.revision;
  }

  const stopWatching = watchCollection(store, FEED, readFeed, onError);
  return () => {
    isStopped = true;
    stopWatching();
  };
}

export async function removeOldEvents(store: HostStore): Promise<void> {
  for (const { key: runId, value, revision } of await store.list(FEED)) {
    const { scope, savedAt } = value as FeedEntry;
    if (Date.now() - savedAt < EVENT_RETENTION_MS) continue;
    const collection = getCollection(scope, 'events');
    const batchKeys = await store.keys(collection, { prefix: `${runId}/` });
    await store.commit({
      checks: [{ collection: FEED, key: runId, revision }],
      writes: [...createDeletions(collection, batchKeys), ...createDeletions(FEED, [runId])],
      silent: true,
    });
  }
}
