import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { formatRemediation, type Diagnostic, type PluginRecord, type Remediation } from '@dev3d/core';
import { HostError, type LogEntry, type PluginHost, type PluginHostOptions } from '@dev3d/host';
import { readPlugin } from '@dev3d/validator';
import { DECLARATIONS_FILE, writeDeclarations } from '../declarations.js';
import { createDevHost } from './dev-host.js';
import { ReloadScheduler } from './reload-scheduler.js';
import { SourceWatcher } from './source-watcher.js';

export type LoadOutcome = { type: 'loaded'; ms: number; record: PluginRecord } | LoadFailure;

interface LoadFailure {
  type: 'failed';
  error: string;
  /** Not empty if the manifest is invalid. */
  diagnostics: Diagnostic[];
  /** The operator's actions that the plugin needs. Empty if the fix is in its sources. */
  remediations: Remediation[];
  /** True if the last working version still runs. */
  serving: boolean;
}

/** An edit can also resolve these problems, by declaring the access or by using less. */
const EDITABLE_PROBLEM_CODES = ['access-denied', 'limit-exceeded'];

function listRemediations(error: unknown): Remediation[] {
  const problems = error instanceof HostError ? error.problems : [];
  return problems.flatMap(({ code, remediation }) =>
    EDITABLE_PROBLEM_CODES.includes(code) ? [] : (remediation ?? []),
  );
}

export interface SessionListener {
  outcome: (outcome: LoadOutcome) => void;
  log: (entry: LogEntry) => void;
}

/** Watches a plugin directory, and keeps the newest version that starts successfully running in a host. */
export class DevSession {
  readonly host: PluginHost;
  /** Set if the current sources failed to validate or start. */
  lastFailure: LoadFailure | undefined;
  #isHostLoaded = false;
  #isLoading = false;
  #hasStarted = false;
  #closed = false;
  readonly #scheduler = new ReloadScheduler((isSuperseded) => this.#reload(isSuperseded));
  readonly #watcher: SourceWatcher;

  constructor(
    private readonly directory: string,
    options: Pick<PluginHostOptions, 'workspaceRoot' | 'inspectPort' | 'store'>,
    private readonly listener: SessionListener,
  ) {
    // Plugin logs from the initial `host.load()` are dropped, because the first reload repeats them.
    const log = (entry: LogEntry): void => {
      // The outcome of the load reports this error.
      if (this.#isLoading && entry.problem?.code === 'plugin-error') return;
      if (this.#isHostLoaded || entry.scope === 'host') listener.log(entry);
    };
    const warn = (message: string) => log({ level: 'warn', scope: 'host', message, at: Date.now() });
    this.host = createDevHost(directory, { ...options, log });
    // An entry file passed by path may belong to a package, whose whole directory is watched.
    const { isSingleFile, directory: sourceDirectory } = readPlugin(directory);
    this.#watcher = new SourceWatcher(isSingleFile ? directory : sourceDirectory, this.host.paths.home, {
      onChange: this.reload,
      warn,
    });
  }

  readonly reload = (): void => this.#scheduler.request();

  /** Waits for pending reloads, and returns the running version's record, if any. */
  async waitForActiveRecord(): Promise<PluginRecord | undefined> {
    await this.#scheduler.waitUntilIdle();
    return this.#hasStarted ? this.#findRecord() : undefined;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#watcher.close();
    await this.host.close();
  }

  #findRecord(): PluginRecord | undefined {
    return this.host.records().find(({ directory }) => directory === this.directory);
  }

  async #reload(isSuperseded: () => boolean): Promise<void> {
    const isOpen = () => !this.#closed;
    if (!isOpen()) return;
    this.#watcher.refresh();
    this.#isLoading = true;
    const outcome = await this.#load();
    this.#isLoading = false;
    this.lastFailure = outcome.type === 'failed' ? outcome : undefined;
    // A superseded failure is not reported: it may come from a partially written file.
    if (isOpen() && !(this.lastFailure && isSuperseded())) this.listener.outcome(outcome);
  }

  async #load(): Promise<LoadOutcome> {
    const startTime = performance.now();
    const createFailure = (error: string, details: Partial<LoadFailure>): LoadFailure => {
      return {
        type: 'failed',
        error,
        diagnostics: [],
        remediations: [],
        ...details,
        serving: this.#hasStarted && this.#findRecord()?.status === 'loaded',
      };
    };
    // The host would treat a directory without a manifest as a directory of plugins, and reports no error locations.
    const { ok, manifest, diagnostics } = readPlugin(this.directory);
    if (!ok) return createFailure('The manifest is invalid.', { diagnostics });
    try {
      if (manifest && existsSync(join(this.directory, DECLARATIONS_FILE))) writeDeclarations(this.directory, manifest);
      await this.host.load();
      this.#isHostLoaded = true;
      const record = await this.host.reload(this.#findRecord()?.id ?? this.directory);
      if (!record.enabled) {
        const remediation = { action: 'enable', pluginId: record.id } as const;
        const message = `${record.id} is disabled. Run: ${formatRemediation(remediation)}`;
        return createFailure(message, { remediations: [remediation] });
      }
      this.#hasStarted = true;
      return { type: 'loaded', ms: Math.round(performance.now() - startTime), record };
    } catch (error) {
      return createFailure((error as Error).message, { remediations: listRemediations(error) });
    }
  }
}
