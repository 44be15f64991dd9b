import type { PluginManifest, PluginStatus, Problem } from '@dev3d/core';
import { isUnapproved, type PluginLocation } from '../discovery/plugin-locations.js';
import { getPublicName, type ToolRegistration } from '@dev3d/guest/protocol/registrations';
import type { SandboxCapabilities } from '../sandbox/capabilities.js';
import type { Configuration } from './configuration.js';
import type { PluginCode } from './plugin-code.js';
import type { StoredConfig } from './stored-config.js';
import type { PluginDefinition } from './plugin-definition.js';

/** A disabled instance keeps its error, so that its record shows why enabling it would fail. */
export type InstanceState =
  { status: 'loaded' } | { status: 'disabled'; error: string | undefined } | { status: 'error'; error: string };

/** A definition with one configuration. A change to either makes a new instance. */
export class PluginInstance {
  /** The declared id; or the directory's path, if there is no id or another directory has it. */
  id: string;
  readonly manifest: PluginManifest;
  #state: InstanceState;
  #problems: Problem[] = [];
  /** The error of a newer version that failed to replace this one. */
  reloadError: string | undefined;
  /** Defined if the plugin has code that may run. */
  code: PluginCode | undefined;
  sandboxCapabilities: SandboxCapabilities | undefined;
  /** Present until the start that `load` schedules has finished. It never rejects. */
  initialStart: Promise<void> | undefined;
  /** Whether its start has exceeded the timeout of `waitFor: 'fast'`. */
  isSlow = false;

  constructor(
    /** Reassigned only if the install record changes while the files stay the same. */
    public location: PluginLocation,
    readonly definition: PluginDefinition,
    readonly configuration: Configuration,
    /** The source of `configuration`; undefined if the store could not be read. */
    readonly storedConfig: StoredConfig | undefined,
    /** Warnings about what its approval or a read-only host denies it. */
    readonly notices: string[],
  ) {
    this.id = definition.id ?? location.directory;
    this.manifest = configuration.manifest;
    this.#state = configuration.enabled ? { status: 'loaded' } : { status: 'disabled', error: undefined };
  }

  /** False if `id` is the directory's path, because the plugin declares no id or another directory has it. */
  get hasOwnId(): boolean {
    return this.id !== this.location.directory;
  }

  get awaitsApproval(): boolean {
    return isUnapproved(this.location) && this.definition.report.ok && this.hasOwnId;
  }

  get state(): Readonly<InstanceState> {
    return this.#state;
  }

  /** The causes of `error` that have a code. */
  get problems(): Problem[] {
    return this.#problems;
  }

  /** Everything with a code that makes the plugin, or one of its MCP servers, unavailable. */
  listAvailabilityProblems(): Problem[] {
    if (this.status === 'loaded') return this.code?.outageProblems ?? [];
    const { id: pluginId } = this;
    const problems = [...this.#problems];
    if (this.awaitsApproval) {
      const remediation = { action: 'approve', pluginId } as const;
      problems.push({ code: 'approval-needed', message: `${pluginId} awaits approval.`, details: {}, remediation });
    }
    if (this.status === 'disabled') {
      const remediation = { action: 'enable', pluginId } as const;
      problems.push({ code: 'plugin-disabled', message: `${pluginId} is disabled.`, details: {}, remediation });
    }
    return problems;
  }

  /** Whether its only error is that required secrets or settings are not set. */
  get needsRequiredConfiguration(): boolean {
    return this.#problems.some(({ code }) => code === 'secret-missing' || code === 'setting-missing');
  }

  /** Whether it is in error because the store was unavailable when it started. */
  get awaitsStore(): boolean {
    return this.#problems.some(({ code }) => code === 'store-unavailable');
  }

  get status(): PluginStatus {
    return this.#state.status;
  }

  get error(): string | undefined {
    return this.#state.status === 'loaded' ? undefined : this.#state.error;
  }

  /** Whether its code has yet to report all of its registrations. */
  get isPending(): boolean {
    const { code } = this;
    if (this.status !== 'loaded' || !code) return false;
    return this.initialStart !== undefined || !code.registrations || code.hasStartingServers;
  }

  /** Whether it can register a tool hook. */
  get mayGuardTools(): boolean {
    return this.manifest.permissions.includes('agents') && !this.manifest.foreign?.noToolHooks;
  }

  /** Its tools while it is loaded, each with its namespaced name. */
  get tools(): [name: string, tool: ToolRegistration][] {
    const registrations = (this.status === 'loaded' && this.code?.registrations) || [];
    return registrations
      .filter((registration) => registration.kind === 'tool')
      .map((tool) => [getPublicName(this.manifest, tool), tool]);
  }

  /** Records `error`, unless it is undefined or an earlier error is recorded. */
  recordError(error: string | undefined, problems: Problem[] = []): void {
    if (error !== undefined && this.error === undefined) this.#setError(error, problems);
  }

  #setError(error: string, problems: Problem[] = []): void {
    this.#problems = problems;
    this.#state = this.configuration.enabled ? { status: 'error', error } : { status: 'disabled', error };
  }

  /** Fails this instance and uses its directory as its id, because `idOwner` already has the declared id. */
  markDuplicateId(idOwner: PluginInstance): void {
    this.#setError(
      `the id "${this.id}" already belongs to ${idOwner.location.directory}. Remove one of the two directories, or change its id.`,
    );
    this.id = this.location.directory;
  }
}
