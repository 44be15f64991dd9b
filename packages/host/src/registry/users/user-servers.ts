import { CallError } from '@dev3d/guest/protocol/messages';
import { isOutage, type Registration } from '@dev3d/guest/protocol/registrations';
import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorMessage } from '@dev3d/utils/errors';
import { computeDigest } from '@dev3d/utils/file-names';
import type { HostStore } from '../../api/store.js';
import type { OutgoingCall } from '../../runtime/outgoing-calls.js';
import { redactRegistration } from '../../services/redaction/redact-registration.js';
import { getUserKey } from '../../store/user-keys.js';
import { readUserListing, writeUserListing, type UserListing } from '../../store/user-listings.js';
import { parseUserValuesCollection } from '../../store/user-values.js';
import type { Configuration } from '../configuration.js';
import { createUserServerConfiguration } from './user-configuration.js';
import { createNotConnectedError } from './user-failures.js';
import type { UserLaunch, UserProcess, UserProcesses } from './user-processes.js';
import type { UserScope } from './user-scope.js';
import { findUnsafeUserValues } from './user-value-checks.js';

const MAX_CACHED_LISTINGS = 1_000;
/** How long an incomplete listing is used before another listing starts the servers again. */
const LISTING_RETRY_MS = 30_000;
const MAX_LISTING_ATTEMPTS = 3;
const UNCONFIGURED_USER_LISTING: UserListing = { key: '', registrations: [] };

const isStartingNotice = (registration: Registration): boolean =>
  registration.kind === 'notice' && registration.starting === true;

/** Whether a user's listing changed because a server reported it, or only in this host's cache. */
type ListingSource = 'server' | 'cache';

interface RecordOptions {
  /** A server is unavailable or still starting. */
  isIncomplete: boolean;
  /** Stores the listing even if it equals the cached one. */
  forcesWrite: boolean;
}

interface Dependencies {
  configuration: Configuration;
  processes: UserProcesses;
  store: HostStore;
  log: Log;
  /** Returns a digest of the plugin's files that is the same on every replica. */
  computeFilesDigest: () => string;
  resolveScope: (userId: string) => Promise<UserScope | CallError>;
  /** What `listRegistrations` returns for the user has changed. `isFromServer` is false if only this host's cache has. */
  onChange: (userId: string, isFromServer: boolean) => void;
}

/** The MCP servers of a plugin that runs them for each user, and what each user's servers list. */
export class UserServers {
  /** Ordered from least to most recently listed. */
  readonly #listings = new Map<string, { userKey: string; listing: UserListing }>();
  readonly #launches = new WeakMap<UserScope, UserLaunch | CallError>();
  /** For each process, resolves at the next change of its registrations, or when it stops. */
  readonly #nextChanges = new WeakMap<UserProcess, PromiseWithResolvers<void>>();
  readonly #pendingWrites = new Map<string, Promise<void>>();
  #filesDigest: string | undefined;
  #unsubscribe: (() => void) | undefined;
  #isClosed = false;

  constructor(private readonly dependencies: Dependencies) {}

  /** Returns what `ensureListing` or the user's process has last reported. */
  listRegistrations(userId: string): Registration[] {
    return this.#listings.get(userId)?.listing.registrations ?? [];
  }

  call(call: OutgoingCall, userId: string, scope: UserScope): void {
    const launch = this.#getLaunch(userId, scope);
    if (launch instanceof CallError) call.settle(launch);
    else this.dependencies.processes.call(call, userId, launch, scope.hosts);
  }

  /**
   * Reads the user's stored listing, or starts their servers if there is none. With `retriesOutage`, an incomplete
   * listing is not used. Resolves to the reason if the user is not connected or a server has just failed.
   */
  async ensureListing(
    userId: string,
    options: { retriesOutage: boolean },
    attemptNumber = 1,
  ): Promise<CallError | undefined> {
    const { store, configuration, processes } = this.dependencies;
    const launch = await this.#resolveLaunch(userId);
    if (launch instanceof CallError) {
      if (launch.fault === 'not-connected') this.#setListing(userId, UNCONFIGURED_USER_LISTING, 'cache');
      return launch;
    }
    await this.#pendingWrites.get(userId);
    const stored = await readUserListing(store, userId, configuration.storageKey);
    const isUsable = stored?.retryAt === undefined || (!options.retriesOutage && stored.retryAt > Date.now());
    if (stored?.key === launch.valuesKey && isUsable) {
      if (!this.#pendingWrites.has(userId)) this.#setListing(userId, stored, 'cache');
      return undefined;
    }
    const process = processes.acquire(userId, launch);
    if (!process) return undefined;
    await process.runner.ensureStarted();
    if (process.failure) this.#recordListing(process, [], { isIncomplete: true, forcesWrite: true });
    while (process.runner.listRegistrations()?.some(isStartingNotice)) await this.#waitForChange(process);
    const unredacted = process.runner.listRegistrations();
    if (unredacted && !this.#pendingWrites.has(userId))
      this.#handleRegistrations(unredacted, process, { forcesWrite: true });
    await this.#pendingWrites.get(userId);
    // The user has changed a value meanwhile, so that process's listing was discarded.
    const wasReplaced = !process.failure && processes.find(userId) !== process;
    if (wasReplaced && attemptNumber < MAX_LISTING_ATTEMPTS)
      return this.ensureListing(userId, options, attemptNumber + 1);
    return processes.consumeFailure(process, undefined);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#unsubscribe?.();
    await Promise.all(this.#pendingWrites.values());
  }

  #waitForChange(process: UserProcess): Promise<void> {
    return this.#nextChanges.getOrInsertComputed(process, () => Promise.withResolvers()).promise;
  }

  #notifyWaiters(process: UserProcess): void {
    this.#nextChanges.get(process)?.resolve();
    this.#nextChanges.delete(process);
  }

  async #resolveLaunch(userId: string): Promise<UserLaunch | CallError> {
    const scope = await this.dependencies.resolveScope(userId);
    // After the binder's subscription, so that its cache is invalidated before this listener reads it.
    this.#watchValues();
    return scope instanceof CallError ? scope : this.#getLaunch(userId, scope);
  }

  #getLaunch(userId: string, scope: UserScope): UserLaunch | CallError {
    return this.#launches.getOrInsertComputed(scope, () => {
      const { configuration, computeFilesDigest } = this.dependencies;
      const { manifest, settings, secrets, env, access } = configuration;
      this.#watchValues();
      const problems = findUnsafeUserValues(manifest, scope.values, userId);
      if (problems.length > 0) return createNotConnectedError(problems);
      this.#filesDigest ??= computeFilesDigest();
      // A refresh keeps a grant's id, and a login, perhaps to another account, changes it.
      const grantIds = scope.grants.map(({ grant }) => grant.id);
      return {
        valuesKey: computeDigest(
          JSON.stringify([this.#filesDigest, settings, secrets, env, access.granted, scope.values, grantIds]),
        ),
        createConfiguration: () => createUserServerConfiguration(configuration, scope),
        onRegistrations: (unredacted, process) => this.#handleRegistrations(unredacted, process),
        onSessionStopped: (process) => this.#notifyWaiters(process),
      };
    });
  }

  #handleRegistrations(unredacted: Registration[], process: UserProcess, { forcesWrite = false } = {}): void {
    this.#notifyWaiters(process);
    if (this.dependencies.processes.find(process.userId) !== process) return;
    const registrations = unredacted.map((registration) =>
      redactRegistration(registration, process.configuration.redactor),
    );
    const isIncomplete = unredacted.some(isOutage) || unredacted.some(isStartingNotice);
    this.#recordListing(process, registrations, { isIncomplete, forcesWrite });
  }

  #recordListing(
    { userId, valuesKey: key, session }: UserProcess,
    registrations: Registration[],
    { isIncomplete, forcesWrite }: RecordOptions,
  ): void {
    const { configuration, log } = this.dependencies;
    const knownListing = this.#listings.get(userId)?.listing;
    // The known tools of a server that is down stay listed, so that a call can start it again.
    if (isIncomplete && knownListing?.key === key && knownListing.retryAt === undefined) return;
    const listing = { key, registrations, ...(isIncomplete && { retryAt: Date.now() + LISTING_RETRY_MS }) };
    const isChanged = this.#setListing(userId, listing, 'server');
    const { store } = session;
    if (!store || registrations.some(isStartingNotice) || !(isChanged || forcesWrite)) return;
    const write: Promise<void> = (this.#pendingWrites.get(userId) ?? Promise.resolve())
      .then(() => writeUserListing(store, userId, configuration.storageKey, listing))
      .catch((error: unknown) => log('warn', `a user's tool list was not stored: ${getErrorMessage(error)}`))
      .finally(() => this.#pendingWrites.get(userId) === write && this.#pendingWrites.delete(userId));
    this.#pendingWrites.set(userId, write);
  }

  /** Returns whether the listing differs from the cached one. */
  #setListing(userId: string, listing: UserListing, source: ListingSource): boolean {
    const cached = this.#listings.get(userId);
    this.#listings.delete(userId);
    this.#listings.set(userId, { userKey: cached?.userKey ?? getUserKey(userId), listing });
    const [leastRecentUserId] = this.#listings.size > MAX_CACHED_LISTINGS ? this.#listings.keys() : [];
    if (leastRecentUserId !== undefined) {
      this.#listings.delete(leastRecentUserId);
      this.#reportChange(leastRecentUserId, 'cache');
    }
    const hasSameEntries =
      JSON.stringify(cached?.listing.registrations ?? []) === JSON.stringify(listing.registrations);
    if (!hasSameEntries) this.#reportChange(userId, source);
    return !hasSameEntries || cached?.listing.key !== listing.key || cached.listing.retryAt !== listing.retryAt;
  }

  #reportChange(userId: string, source: ListingSource): void {
    this.dependencies.onChange(userId, source === 'server');
  }

  #watchValues(): void {
    if (this.#isClosed) return;
    this.#unsubscribe ??= this.dependencies.store.subscribe((collection) => {
      const changedKey = collection === undefined ? undefined : parseUserValuesCollection(collection);
      if (collection !== undefined && changedKey === undefined) return;
      for (const userId of new Set([...this.#listings.keys(), ...this.dependencies.processes.listUserIds()])) {
        const userKey = this.#listings.get(userId)?.userKey ?? getUserKey(userId);
        // The user's next call repeats the check, and reports its failure.
        if (changedKey === undefined || userKey === changedKey) this.discardIfOutdated(userId).catch(() => undefined);
      }
    });
  }

  /** Retires the user's process and evicts their listing, if they were made with other values than the stored ones. */
  async discardIfOutdated(userId: string): Promise<void> {
    const { processes } = this.dependencies;
    if (!this.#listings.has(userId) && !processes.find(userId)) return;
    const launch = await this.#resolveLaunch(userId);
    if (launch instanceof CallError && launch.fault !== 'not-connected') return;
    const valuesKey = launch instanceof CallError ? UNCONFIGURED_USER_LISTING.key : launch.valuesKey;
    const process = processes.find(userId);
    if (process && process.valuesKey !== valuesKey) processes.retire(process);
    if ((this.#listings.get(userId)?.listing.key ?? valuesKey) === valuesKey) return;
    this.#listings.delete(userId);
    this.#reportChange(userId, 'server');
  }
}
