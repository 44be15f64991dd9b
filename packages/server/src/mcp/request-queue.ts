import type { JSONRPCRequest } from '@modelcontextprotocol/server';

/** For each tool, so that the calls of a slow tool delay no other. Each running call can add one result to the output. */
const MAX_RUNNING = 64;
const MAX_QUEUED = 10_000;
const MAX_QUEUED_CHARACTERS = 64 * 2 ** 20;

interface Partition {
  key: unknown;
  runningCount: number;
  queued: Set<Entry>;
}

interface Entry {
  request: JSONRPCRequest;
  size: number;
  partition: Partition;
}

/** Limits the requests of one connection that run at once, and starts none while the client's output is blocked. */
export class RequestQueue {
  readonly #partitions = new Map<unknown, Partition>();
  /** A list, since a non-conforming client may use an id twice. */
  readonly #byId = new Map<unknown, Entry[]>();
  #queuedCount = 0;
  #queuedSize = 0;

  constructor(
    private readonly run: (request: JSONRPCRequest) => void,
    private readonly isBlocked: () => boolean,
  ) {}

  /** Whether every request has been answered or cancelled. */
  get isEmpty(): boolean {
    return this.#byId.size === 0;
  }

  get pendingRequests(): JSONRPCRequest[] {
    return [...this.#byId.values()].flat().map(({ request }) => request);
  }

  /** Whether the caller should stop reading requests. */
  get isFull(): boolean {
    return this.#queuedCount >= MAX_QUEUED || this.#queuedSize >= MAX_QUEUED_CHARACTERS;
  }

  add(request: JSONRPCRequest, size: number): void {
    const key = request.params?.name ?? request.method;
    const partition = this.#partitions.getOrInsertComputed(key, () => ({ key, runningCount: 0, queued: new Set() }));
    const entry = { request, size, partition };
    this.#byId.getOrInsert(request.id, []).push(entry);
    partition.queued.add(entry);
    this.#queuedCount++;
    this.#queuedSize += size;
    this.#runQueued(partition);
  }

  /** Removes a request that was answered or cancelled. */
  remove(id: unknown): void {
    const entries = this.#byId.get(id);
    const entry = entries?.shift();
    if (!entry) return;
    if (entries?.length === 0) this.#byId.delete(id);
    const { partition } = entry;
    if (!this.#dequeue(entry)) partition.runningCount--;
    if (partition.queued.size > 0) queueMicrotask(() => this.#runQueued(partition));
    else if (partition.runningCount === 0) this.#partitions.delete(partition.key);
  }

  /** Call it when the output is no longer blocked. */
  resume(): void {
    for (const partition of this.#partitions.values()) this.#runQueued(partition);
  }

  clear(): void {
    for (const partition of this.#partitions.values()) partition.queued.clear();
  }

  #dequeue(entry: Entry): boolean {
    if (!entry.partition.queued.delete(entry)) return false;
    this.#queuedCount--;
    this.#queuedSize -= entry.size;
    return true;
  }

  #runQueued(partition: Partition): void {
    for (const entry of partition.queued) {
      if (partition.runningCount >= MAX_RUNNING || this.isBlocked()) return;
      this.#dequeue(entry);
      partition.runningCount++;
      this.run(entry.request);
    }
  }
}
