import type { PluginLocation } from '../discovery/plugin-locations.js';
import type { TrialData } from '../registry/session-data.js';
import type { PluginInstance } from '../registry/plugin-instance.js';

/** Starts the new version on a copy of its state and data first, so that a failure corrupts nothing. */
export interface Trial {
  /** Makes the copy, which disposal deletes. */
  copyData: () => Promise<TrialData & AsyncDisposable>;
  /** Receives the stopped trial instance, and resolves to the location to serve. A rejection keeps the old version. */
  commit: (trialInstance: PluginInstance) => Promise<PluginLocation>;
}

export interface Transition {
  trial?: Trial;
  /** Stores the operator's change before the plugin is read again. */
  updateStore?: (current: PluginInstance) => Promise<void>;
  /** Reads, builds and starts the plugin again, ignoring the index. */
  bypassCache?: boolean;
  /** If the new version fails, the old one keeps serving. */
  keepCurrentOnFailure?: boolean;
  /** Stops the old version immediately, and aborts its calls in flight with this reason. */
  abortReason?: string;
  /**
   * For a slot that serves nothing yet; a version switch commits through `trial`. Runs once the new version has started
   * or failed to, and before it is served. A rejection leaves the slot empty.
   */
  beforeServing?: (next: PluginInstance) => Promise<void>;
}

/** The operations that change which instance a slot serves. Only `runExclusive` provides them. */
export interface SlotLock {
  readonly slot: string;
  /** Serves the plugin at `location` instead of the slot's current instance, if there is one. */
  replace(location: PluginLocation, transition: Transition): Promise<PluginInstance>;
  /** Stops serving the slot, and ends its calls in flight. */
  remove(): Promise<void>;
}

/** Runs `work` while holding the lock of `slot`. Callers acquire it in the order of their requests. */
export type RunExclusive = <Result>(slot: string, work: (lock: SlotLock) => Promise<Result>) => Promise<Result>;
