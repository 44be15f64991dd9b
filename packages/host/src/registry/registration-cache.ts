import { sep } from 'node:path';
import { isOutage, type Registration } from '@dev3d/guest/protocol/registrations';
import { getErrorMessage } from '@dev3d/utils/errors';
import { computeDigest } from '@dev3d/utils/file-names';
import { listPluginFiles, type FileFingerprint } from '../discovery/fingerprints.js';
import { INDEX_VERSION } from '../discovery/plugin-index.js';
import {
  containsPath,
  getRecordingTarget,
  toRecordedReport,
  type GetRecordedStart,
} from '../discovery/recorded-start.js';
import { evictValidators } from '../schema/validator-cache.js';
import { computeSecretDigest } from '../store/encryption/encrypted-store.js';
import { writeRecordedStart, type RecordedStart } from '../store/recorded-starts.js';
import type { CodeDependencies, CodeOwner } from './code-options.js';
import type { Configuration } from './configuration.js';

type Dependencies = Pick<
  CodeDependencies,
  'store' | 'index' | 'cacheDir' | 'hostDirectories' | 'isolation' | 'createLog'
>;

/** Covers every input besides the files that could change what `activate` registers. */
function computeConfigurationDigest(configuration: Configuration, { store, isolation }: Dependencies): string {
  const { manifest, settings, secrets, storedSecrets, env, access, limits, hasUserProcesses } = configuration;
  const hasSecretInput = Object.keys(secrets).length > 0 || Object.keys(env).length > 0;
  return computeDigest(
    JSON.stringify([
      settings,
      // Omitted where possible, because a rotation of the encryption key changes it.
      hasSecretInput && computeSecretDigest(store, JSON.stringify([secrets, env])),
      Object.values(storedSecrets).flatMap(({ oauth }) => oauth?.id ?? []),
      access.granted,
      isolation,
      limits.registrations,
      limits.registrationBytes,
      hasUserProcesses && manifest.entry === undefined && manifest,
    ]),
  );
}

/**
 * Caches what a plugin registers with one configuration: in this host's index, and for an installed plugin also in the
 * store, where a host without an index entry finds it.
 */
export class RegistrationCache {
  readonly #files: string[];
  readonly #configurationDigest: string;
  readonly #indexKey: string;
  /** The result of the last start, or of the lookup in the index. */
  #registrations: Registration[] | undefined;
  /** What the store is assumed to contain, as JSON, so that an unchanged start writes nothing. */
  #recordedJson: string | undefined;
  #pendingWrite: Promise<void> | undefined;

  constructor(
    private readonly plugin: CodeOwner,
    private readonly dependencies: Dependencies,
    { configuration, fingerprint }: { configuration: Configuration; fingerprint: FileFingerprint },
  ) {
    const { report } = plugin.definition;
    // Only a recorded report has no inputs, and its directory does not exist yet.
    this.#files = report.isSingleFile || report.inputs.length === 0 ? [] : listPluginFiles(report.directory);
    this.#configurationDigest = computeConfigurationDigest(configuration, dependencies);
    this.#indexKey = computeDigest(fingerprint(this.#files) + this.#configurationDigest);
  }

  get pendingWrite(): Promise<void> | undefined {
    return this.#pendingWrite;
  }

  findInIndex(fingerprint: FileFingerprint): Registration[] | undefined {
    const { location, definition } = this.plugin;
    const build = definition.findBuild(fingerprint);
    const cached = this.dependencies.index.get(location).cachedRegistrations;
    if (cached?.key === this.#indexKey && cached.file === build?.file) this.#registrations = cached.registrations;
    return this.#registrations;
  }

  async findInStore(getRecordedStart: GetRecordedStart): Promise<Registration[] | undefined> {
    const start = await getRecordedStart();
    if (start?.configurationDigest !== this.#configurationDigest || !this.#hasOnlyBundleFiles()) return undefined;
    const localPaths = this.#listLocalPaths();
    if (!start.localPaths.every((path) => localPaths.includes(path))) return undefined;
    this.#recordedJson = JSON.stringify(start.registrations);
    return start.registrations;
  }

  /** Stores the redacted result of a start. */
  update(registrations: Registration[]): void {
    if (JSON.stringify(registrations) === JSON.stringify(this.#registrations)) return;
    const { index, cacheDir } = this.dependencies;
    const { location, definition } = this.plugin;
    evictValidators(index.get(location).cachedRegistrations?.registrations ?? [], registrations, cacheDir);
    // Not cached while a server is down, because its tools may be available at the next start.
    if (registrations.some(isOutage)) return this.evict();
    this.#registrations = registrations;
    const file = definition.build?.file;
    index.set(location, { cachedRegistrations: { registrations, file, key: this.#indexKey } });
    void this.record();
  }

  evict(): void {
    this.#registrations = undefined;
    this.dependencies.index.set(this.plugin.location, { cachedRegistrations: undefined });
    this.#enqueueWrite(undefined);
  }

  /** Writes the last start's result to the store. It has no effect until this version's install has been committed. */
  async record(): Promise<void> {
    if (this.#registrations && this.#hasOnlyBundleFiles()) this.#enqueueWrite(this.#registrations);
    await this.#pendingWrite;
  }

  /** A file that was added on this disk could change the registrations, and no other disk has it. */
  #hasOnlyBundleFiles(): boolean {
    const { location } = this.plugin;
    const bundleFiles = new Set(this.dependencies.index.get(location).verified?.files);
    return this.#files.every((file) => bundleFiles.has(file.slice(location.directory.length + 1).replaceAll(sep, '/')));
  }

  #listLocalPaths(): string[] {
    return [this.plugin.location.directory, ...this.dependencies.hostDirectories];
  }

  #enqueueWrite(registrations: Registration[] | undefined): void {
    const { location, definition, trialData } = this.plugin;
    const target = getRecordingTarget(location);
    if (!target || trialData) return;
    const { store, createLog } = this.dependencies;
    const write = async (): Promise<void> => {
      const json = JSON.stringify(registrations ?? null);
      if (json === this.#recordedJson) return;
      const start: RecordedStart | undefined = registrations && {
        indexVersion: INDEX_VERSION,
        epoch: target.epoch,
        configurationDigest: this.#configurationDigest,
        registrations,
        localPaths: this.#listLocalPaths().filter((path) => containsPath(json, path)),
        report: toRecordedReport(definition.report, registrations),
      };
      if (await writeRecordedStart(store, target, start)) this.#recordedJson = json;
    };
    this.#pendingWrite = Promise.resolve(this.#pendingWrite)
      .then(write)
      .catch((error: unknown) => {
        createLog(`plugin:${target.pluginId}`)('debug', `its start was not recorded: ${getErrorMessage(error)}`);
      });
  }
}
