import type { Problem } from '@dev3d/core';
import { warmUpCompiler } from '../schema/validator-cache.js';
import type { FileFingerprint } from '../discovery/fingerprints.js';
import { ensureInstalledFiles } from '../discovery/installed-files.js';
import type { Limits } from '@dev3d/guest/protocol/limits';
import { isGuard, isResource, getRegistrationKey, type Registration } from '@dev3d/guest/protocol/registrations';
import type { Session, SessionHooks } from '../runtime/session.js';
import { PluginRunner } from '../runtime/plugin-runner.js';
import { redactRegistration } from '../services/redaction/redact-registration.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import { GuardWriter } from './guard-writer.js';
import type { Configuration } from './configuration.js';
import type { UserSession } from './session-data.js';
import type { CodeDependencies, CodeOwner, ServedCode } from './code-options.js';
import type { OutgoingCall } from '../runtime/outgoing-calls.js';
import { getEvictionPolicy } from './eviction-policy.js';
import { rethrowAsBuildFailure, rethrowWithProblems } from './start-errors.js';
import { Supersession } from './supersession.js';
import { RegistrationCache } from './registration-cache.js';
import { UserCallBinder } from './users/user-call-binder.js';
import { createOperatorServerConfiguration } from './users/user-configuration.js';
import { UserDispatch } from './users/user-dispatch.js';
import type { UserScope } from './users/user-scope.js';
import { hasOAuthSecret } from './oauth-targets.js';
import { hasUserScope } from './users/user-scope-choice.js';
import { listCommandHooks } from '@dev3d/core/internal';

const REDACTED_REGISTRATIONS = new WeakMap<Registration, Registration>();

/** A plugin's code with one configuration: its registrations and its runner. */
export class PluginCode {
  /** Redacted. Reported by the code, or cached for these files and this configuration. Undefined until the code has run once. */
  registrations: Registration[] | undefined;
  #runner: PluginRunner | undefined;
  #guardWriter: GuardWriter | undefined;
  #stopReason: string | undefined;
  /** Present while some of its MCP servers accept calls and others are still starting. */
  #startingServers: PromiseWithResolvers<void> | undefined;
  readonly registrationCache: RegistrationCache;
  /** An `onDemand` plugin with cached registrations is only idle, so its next start is a restart. */
  readonly #hasStarted: boolean;
  /** Defined if the plugin has a user-scoped setting or secret, or an OAuth secret. */
  readonly #userCallBinder: UserCallBinder | undefined;
  /** Defined if each user has a process of their own. `runner` then serves only work without a user. */
  readonly users: UserDispatch | undefined;
  readonly #sharedConfiguration: Configuration;
  readonly supersession: Supersession;

  constructor(
    private readonly plugin: CodeOwner,
    private readonly dependencies: CodeDependencies,
    { bypassCache, fingerprint }: { bypassCache: boolean; fingerprint: FileFingerprint },
  ) {
    const { location, configuration } = plugin;
    const { manifest, hasUserProcesses } = configuration;
    const runsServersPerUser = hasUserProcesses && manifest.entry === undefined;
    this.#sharedConfiguration = runsServersPerUser ? createOperatorServerConfiguration(configuration) : configuration;
    this.registrationCache = new RegistrationCache(plugin, dependencies, {
      configuration: this.#sharedConfiguration,
      fingerprint,
    });
    if (!bypassCache) this.registrations = this.registrationCache.findInIndex(fingerprint);
    this.#hasStarted = !bypassCache && manifest.activation === 'onDemand' && this.registrations !== undefined;
    const findSuccessor = (): ServedCode | undefined => {
      const servedCode = dependencies.findServedCode(location.slot);
      return servedCode === this ? undefined : servedCode;
    };
    this.supersession = new Supersession({ timeoutMs: configuration.limits.activationMs, findSuccessor });
    if (!hasUserProcesses && !hasUserScope(manifest) && !hasOAuthSecret(manifest)) return;
    this.#userCallBinder = this.#createBinder(
      (call, scope) => {
        const userId = call.caller?.userId;
        if (this.users && userId !== undefined) this.users.call(call, userId, scope);
        else this.runner.call(call);
      },
      (call) => {
        const successor = findSuccessor();
        successor?.call(call);
        return successor !== undefined;
      },
    );
    if (!hasUserProcesses) return;
    this.users = new UserDispatch({
      ...dependencies,
      location,
      configuration,
      createSession: (...launch) => this.#createSession(...launch).catch(rethrowWithProblems),
      createBinder: (sendCall) => this.#createBinder(sendCall, () => false),
      onListingChange: (userId, isFromServer) => dependencies.onUserListingChange(manifest.id, userId, isFromServer),
    });
  }

  call(call: OutgoingCall): void {
    (this.#userCallBinder ?? this.runner).call(call);
  }

  deliverEvent(type: string, json: string, userId?: string): void {
    this.selectRunner(userId)?.deliverEvent(type, json);
  }

  /** Returns the runner for a user's events and hooks. Undefined if the user can have no process. */
  selectRunner(userId: string | undefined): PluginRunner | undefined {
    if (userId === undefined || !this.users || this.users.servers) return this.runner;
    return this.users.acquireCodeProcess(userId)?.runner;
  }

  /** With `userId`, a plugin whose MCP servers run for each user returns only that user's. */
  listRegistrations(userId: string | undefined): Registration[] {
    return (userId !== undefined && this.users?.servers?.listRegistrations(userId)) || (this.registrations ?? []);
  }

  /** Contains only this plugin's secrets. */
  get redactor(): Redactor {
    return this.plugin.configuration.redactor;
  }

  get limits(): Limits {
    return this.plugin.configuration.limits;
  }

  /** Whether anything has started or called it. */
  get hasRunner(): boolean {
    return this.#runner !== undefined;
  }

  /** Whether the shared runner is running. Unlike `isBusy`, it ignores users' own processes. */
  get isRunning(): boolean {
    return this.#runner?.isRunning ?? false;
  }

  get isBusy(): boolean {
    return Boolean(this.#runner?.isBusy || this.users?.processes.isBusy);
  }

  /** Per-user servers still serve users after the process for calls without a user has failed. */
  get isStopped(): boolean {
    return this.users?.servers ? this.#stopReason !== undefined : (this.#runner?.isStopped ?? false);
  }

  get outageProblems(): Problem[] {
    return this.#runner?.outageProblems ?? [];
  }

  get hasStartingServers(): boolean {
    return this.#startingServers !== undefined;
  }

  /** Resolves when the code, with all of its MCP servers, has started or failed to. */
  async start(): Promise<void> {
    await this.runner.ensureStarted();
    await this.#startingServers?.promise;
  }

  /** Created at first use, since most of a large set of plugins never run. */
  get runner(): PluginRunner {
    if (this.#runner) return this.#runner;
    const { onChange, onFailure } = this.plugin;
    const configuration = this.#sharedConfiguration;
    const { manifest } = configuration;
    const { createLog, isolation, processPool } = this.dependencies;
    this.#runner = new PluginRunner({
      pluginId: manifest.id,
      limits: this.limits,
      hasStarted: this.#hasStarted,
      eviction: { ...getEvictionPolicy(manifest, configuration, isolation), pool: processPool },
      log: createLog(`plugin:${manifest.id}`),
      createSession: (hooks) => this.#createSession(hooks, configuration).catch(rethrowWithProblems),
      onRegistrations: (registrations, isActivating) => this.#handleRegistrations(registrations, isActivating),
      onFailure: (error, problems) => {
        // Evicts the cached registrations, so that the next boot starts the plugin and finds the failure too.
        if (this.registrations) this.registrationCache.evict();
        this.#finishServerStarts();
        if (!this.users?.servers || listCommandHooks(manifest).length > 0) return onFailure(error, problems);
        this.registrations = [{ kind: 'notice', name: `for calls without a user, ${error}`, outage: true }];
        onChange();
      },
    });
    // Code that never ran is stopped too, so that a pending call cannot start it.
    if (this.#stopReason !== undefined) void this.#runner.stop(0, this.#stopReason);
    return this.#runner;
  }

  async stop(waitMs: number, reason: string): Promise<void> {
    this.#stopReason ??= reason;
    this.supersession.notifyRetired();
    await Promise.all([this.#runner?.stop(waitMs, reason), this.users?.stop(waitMs, reason)]);
    this.#finishServerStarts();
    await Promise.all([this.#guardWriter?.pendingWrite, this.registrationCache.pendingWrite]);
  }

  #createBinder(
    sendCall: (call: OutgoingCall, scope: UserScope) => void,
    forwardToSuccessor: (call: OutgoingCall) => boolean,
  ): UserCallBinder {
    const { configuration } = this.plugin;
    const { manifest } = configuration;
    return new UserCallBinder({ ...this.dependencies, manifest, configuration, sendCall, forwardToSuccessor });
  }

  async #createSession(hooks: SessionHooks, configuration: Configuration, user?: UserSession): Promise<Session> {
    const { location, definition, trialData } = this.plugin;
    const { report } = definition;
    const { manifest } = configuration;
    const { index, launchSession } = this.dependencies;
    const hasNoCachedValidators = !index.get(location).cachedRegistrations && !location.install?.rollbackTo;
    if (hasNoCachedValidators && manifest.contributes.toolNames.length > 0) warmUpCompiler();
    await ensureInstalledFiles(location, this.dependencies);
    const build = await definition.ensureBuilt().catch(rethrowAsBuildFailure);
    const installed = location.source !== 'bundled';
    const version = location.install?.version;
    const request = { installed, version, trialData, user, manifest, report, build, configuration };
    return launchSession(request, hooks).catch((error: unknown) => this.supersession.rethrow(error, user?.userId));
  }

  #storeHasGuard(hasGuard: boolean): void {
    if (this.plugin.trialData) return;
    const { store, createLog } = this.dependencies;
    const { id: pluginId } = this.plugin.definition.manifest;
    const { directory } = this.plugin.location;
    this.#guardWriter ??= new GuardWriter({ store, pluginId, directory, log: createLog(`plugin:${pluginId}`) });
    this.#guardWriter.write(hasGuard);
  }

  #redactRegistration(unredacted: Registration): Registration {
    const redacted = REDACTED_REGISTRATIONS.get(unredacted) ?? redactRegistration(unredacted, this.redactor);
    // A resource's entries are added after the host has read its directory, so it is not cached before that.
    if (!isResource(unredacted) || unredacted.scanResult) REDACTED_REGISTRATIONS.set(unredacted, redacted);
    return redacted;
  }

  #finishServerStarts(): void {
    this.#startingServers?.resolve();
    this.#startingServers = undefined;
  }

  /** Keeps the known tools of the servers that are still starting, and stores nothing in the index. */
  #registerPartially(unredacted: Registration[]): void {
    this.#startingServers ??= Promise.withResolvers();
    const merged = [
      ...(this.registrations ?? []),
      ...unredacted.map((registration) => this.#redactRegistration(registration)),
    ];
    this.registrations = [
      ...new Map(
        merged.map((registration) => [getRegistrationKey(this.plugin.definition.manifest, registration), registration]),
      ).values(),
    ];
    this.plugin.onChange();
  }

  #handleRegistrations(unredacted: Registration[], isFromActivate: boolean): void {
    const hasNoEntry = this.plugin.definition.manifest.entry === undefined;
    if (hasNoEntry && unredacted.some((registration) => registration.kind === 'notice' && registration.starting))
      return this.#registerPartially(unredacted);
    const isEndOfStart = isFromActivate || this.hasStartingServers;
    this.#finishServerStarts();
    const hasGuard = unredacted.some(isGuard);
    if (hasGuard !== this.registrations?.some(isGuard) || (hasGuard && isEndOfStart)) this.#storeHasGuard(hasGuard);
    const registrations = unredacted.map((registration) => this.#redactRegistration(registration));
    if (isEndOfStart) this.registrationCache.update(registrations);
    if (isEndOfStart && JSON.stringify(registrations) === JSON.stringify(this.registrations)) return;
    this.registrations = registrations;
    this.plugin.onChange();
  }
}
