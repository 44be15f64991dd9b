import type { PluginState } from '@dev3d/core';
import type { IncomingCall } from '../plugin-api/incoming-call.js';
import type { ReadWriteSet } from './read-write-set.js';
import { HandlerProfile } from './handler-profile.js';
import { StatePartition, type PartitionOptions } from './partition.js';

interface Options extends PartitionOptions {
  /** Whether the plugin's code mentions `state.update`. Needed only by a runtime that cannot block. */
  mayUpdate: boolean;
  /** Returns the running call in whose async context the plugin is. */
  getCurrentCall: () => IncomingCall | undefined;
}

type OpenReadWriteSet = () => [partition: StatePartition, readWriteSet: ReadWriteSet | undefined];

function createStateApi(openReadWriteSet: OpenReadWriteSet): PluginState {
  return {
    get(key) {
      const [partition, readWriteSet] = openReadWriteSet();
      return partition.get(key, readWriteSet);
    },
    set(key, value) {
      const [partition, readWriteSet] = openReadWriteSet();
      partition.set(key, value, readWriteSet);
    },
    update<Value>(key: string, change: (current: Value | undefined) => Value): Value {
      const [partition, readWriteSet] = openReadWriteSet();
      return partition.update(key, change as (current: unknown) => unknown, readWriteSet) as Value;
    },
    keys() {
      const [partition, readWriteSet] = openReadWriteSet();
      return partition.listKeys(readWriteSet);
    },
  };
}

/** `api.state` and each call's `ctx.state`. */
export class GuestState {
  readonly api: PluginState;
  readonly #sharedPartition: StatePartition;
  /** By user id. A partition exists only while a call of its user is running. */
  readonly #userPartitions = new Map<string, StatePartition>();
  /** By handler key. */
  readonly #sharedProfiles = new Map<string, HandlerProfile>();
  readonly #userProfiles = new Map<string, HandlerProfile>();

  constructor(private readonly options: Options) {
    const partition = (this.#sharedPartition = new StatePartition(options));
    this.api = createStateApi(() => {
      const call = options.getCurrentCall();
      return [partition, call && this.#openReadWriteSet(partition, call)];
    });
  }

  createCallApi(call: IncomingCall): PluginState {
    const userId = call.caller?.userId;
    if (userId === undefined) return this.api;
    return createStateApi(() => {
      if (call.hasEnded) throw new Error("ctx.state is a user's state, and is available only until its call ends.");
      const partition = this.#openUserPartition(userId, call);
      return [partition, this.#openReadWriteSet(partition, call)];
    });
  }

  /** Returns a promise if the handler must wait for a local copy. It never rejects. */
  prepareCall(call: IncomingCall): Promise<void> | undefined {
    if (!this.#sharedPartition.source.localCopy) return undefined;
    const userId = call.caller?.userId;
    const sharedProfile = this.#getProfile(this.#sharedProfiles, call);
    const userProfile = userId === undefined ? undefined : this.#getProfile(this.#userProfiles, call);
    if (!sharedProfile.needsRefresh && !userProfile?.needsRefresh) return undefined;
    return this.#preparePartition(sharedProfile, call, () => this.#sharedPartition).then(async () => {
      if (userId !== undefined && userProfile)
        await this.#preparePartition(userProfile, call, () => this.#openUserPartition(userId, call));
    });
  }

  /** Waits for the call's commits, and resolves to the error that replaces its result. */
  async finishCall(call: IncomingCall): Promise<Error | undefined> {
    for (const partition of this.#listPartitions(call)) {
      const failure = await partition.readWriteSetByCallId.get(call.id)?.waitForCommits();
      if (failure) return partition.createError(failure);
    }
    return undefined;
  }

  releaseCall(call: IncomingCall): void {
    for (const partition of this.#listPartitions(call)) {
      const isShared = partition === this.#sharedPartition;
      const readWriteSet = partition.readWriteSetByCallId.get(call.id);
      const profiles = isShared ? this.#sharedProfiles : this.#userProfiles;
      if (readWriteSet) profiles.get(call.key)?.recordCall(readWriteSet);
      partition.closeReadWriteSet(call.id);
      if (!isShared && partition.readWriteSetByCallId.size === 0)
        this.#userPartitions.delete(call.caller?.userId ?? '');
    }
  }

  /** Starts the commits that are due at the end of this event loop iteration. */
  flush(): void {
    for (const { buffer } of [this.#sharedPartition, ...this.#userPartitions.values()]) buffer.flush();
  }

  /** Resolves when the writes to the shared state have been committed or have failed. */
  drain(): Promise<void> {
    return this.#sharedPartition.buffer.drain();
  }

  #listPartitions({ caller }: IncomingCall): StatePartition[] {
    const userPartition = caller?.userId === undefined ? undefined : this.#userPartitions.get(caller.userId);
    return userPartition ? [this.#sharedPartition, userPartition] : [this.#sharedPartition];
  }

  #openUserPartition(userId: string, call: IncomingCall): StatePartition {
    return this.#userPartitions.getOrInsertComputed(userId, () => new StatePartition(this.options, call.id));
  }

  #openReadWriteSet(partition: StatePartition, call: IncomingCall): ReadWriteSet {
    call.usesState = true;
    return partition.openReadWriteSet(call.id);
  }

  #getProfile(profiles: Map<string, HandlerProfile>, { key }: IncomingCall): HandlerProfile {
    return profiles.get(key) ?? profiles.getOrInsert(key, new HandlerProfile(this.options.mayUpdate));
  }

  async #preparePartition(
    profile: HandlerProfile,
    call: IncomingCall,
    openPartition: () => StatePartition,
  ): Promise<void> {
    if (!profile.needsRefresh || call.hasEnded) return;
    try {
      const partition = openPartition();
      const readWriteSet = this.#openReadWriteSet(partition, call);
      if (profile.needsLock) readWriteSet.releaseLock = await partition.source.localCopy?.acquireLock();
      if (!partition.readWriteSetByCallId.has(call.id)) return readWriteSet.releaseLock?.();
      await partition.source.localCopy?.refresh();
      readWriteSet.isLocalCopyRefreshed = true;
    } catch {
      // A call that uses no state is served without the store. One that does fails in `finishCall`.
    }
  }
}
