import type { Problem } from '@dev3d/core';
import { listServers, hasCode, formatProblem } from '@dev3d/core/internal';
import { createFingerprinter } from '../discovery/fingerprints.js';
import { ensureInstalledFiles } from '../discovery/installed-files.js';
import { readPluginAt, type IdentifyPlugin } from '../discovery/read-plugin.js';
import { createRecordedStartReader, findRecordedReport } from '../discovery/recorded-start.js';
import { findMissingValues, type ResolveConfiguration } from './configuration.js';
import { PluginCode } from './plugin-code.js';
import { PluginDefinition, isSandboxed } from './plugin-definition.js';
import { PluginInstance } from './plugin-instance.js';
import { readStoredConfig, resolveStorageKey } from './stored-config.js';
import { rethrowIfUnavailable } from '../store/availability.js';
import type { HostStore } from '../api/store.js';
import type { PluginLocation } from '../discovery/plugin-locations.js';
import type { GetSandboxCapabilities } from '../sandbox/capability-cache.js';
import type { CodeDependencies } from './code-options.js';
import { findUnsafeUserField } from './users/user-value-checks.js';
import type { TrialData } from './session-data.js';
import { getErrorMessage } from '@dev3d/utils/errors';

interface Dependencies extends CodeDependencies {
  readOnly: boolean;
  identify: IdentifyPlugin;
  resolveConfiguration: ResolveConfiguration;
  getSandboxCapabilities: GetSandboxCapabilities;
}

interface InstanceOptions {
  /** Reads, builds and starts the plugin again, ignoring the index. */
  bypassCache?: boolean;
  /** Used instead of the files on disk, so that a change of configuration picks up no incomplete edit. */
  definition?: PluginDefinition;
  /** Used instead of the plugin's own state and data directory. */
  trialData?: TrialData;
  /** A view of the host's store from which to read the configuration. */
  configurationStore?: HostStore;
  /** Called when the instance's registrations or status change outside a transition. */
  onChange: (plugin: PluginInstance) => void;
}

/**
 * Reads a location and its stored configuration, and activates nothing. It rejects only while the store is unavailable:
 * any other failure becomes the instance's error.
 */
export type CreateInstance = (location: PluginLocation, options: InstanceOptions) => Promise<PluginInstance>;

export function createInstanceFactory(dependencies: Dependencies): CreateInstance {
  const { readOnly, identify, resolveConfiguration, getSandboxCapabilities, ...codeDependencies } = dependencies;
  const { store, index, cacheDir, isolation } = codeDependencies;

  return async (location, options) => {
    const { bypassCache = false, configurationStore = store } = options;
    const fingerprint = createFingerprinter();
    const getRecordedStart = createRecordedStartReader(configurationStore, location);
    let { definition } = options;
    const errors: string[] = [];
    const collectError = (error: unknown): undefined => {
      rethrowIfUnavailable(error);
      errors.push(getErrorMessage(error));
    };
    if (!definition) {
      // On an empty disk, the sandbox is probed while the files are restored. A failure is reported below.
      const isUncached = location.install && !index.get(location).read;
      if (isUncached && isolation === 'process') getSandboxCapabilities().catch(() => undefined);
      let report = location.install && !bypassCache ? await findRecordedReport(location, getRecordedStart) : undefined;
      if (!report) {
        await ensureInstalledFiles(location, { store, index }).catch(collectError);
        report = await readPluginAt(location, { index, cacheDir, identify }, bypassCache, fingerprint);
      }
      definition = new PluginDefinition(location, report, { index, cacheDir });
    }
    const { id, manifest } = definition;
    errors.push(...definition.errors);
    const notices = [...definition.warnings];

    const storageKey =
      id === undefined ? undefined : await resolveStorageKey(configurationStore, id, location).catch(collectError);
    const stored =
      storageKey === undefined ? undefined : await readStoredConfig(configurationStore, storageKey).catch(collectError);
    const configuration = resolveConfiguration(
      manifest,
      stored?.operatorConfig ?? {},
      stored?.secrets ?? {},
      storageKey,
    );
    if (location.source === 'bundled' && configuration.storageKey !== manifest.id)
      notices.push(
        'it receives none of the settings, grants, secrets, state and data of the installed plugin with its id.',
      );
    const plugin = new PluginInstance(location, definition, configuration, stored, notices);

    if (isSandboxed(manifest, isolation))
      plugin.sandboxCapabilities = await getSandboxCapabilities().catch(collectError);
    if (configuration.hasUserProcesses) {
      const unsafeField = findUnsafeUserField(configuration.manifest);
      if (unsafeField !== undefined) errors.push(unsafeField);
      if (isolation === 'inline' && manifest.entry !== undefined)
        errors.push('a process for each user needs the isolation "process"; received "inline".');
    }
    const missingValues = findMissingValues(configuration.manifest, configuration);
    if (errors.length > 0) plugin.recordError(errors.join('; '));
    else if (missingValues.length > 0) plugin.recordError(missingValues.map(formatProblem).join('; '), missingValues);
    if ((!hasCode(manifest) && listServers(manifest).length === 0) || plugin.status !== 'loaded') return plugin;
    if (readOnly) {
      notices.push('its code is not started, because the host is read-only.');
      return plugin;
    }

    const onChange = (): void => options.onChange(plugin);
    const onFailure = (error: string, problems: Problem[]): void => {
      plugin.recordError(`${manifest.id} failed: ${error}`, problems);
      onChange();
    };
    const codeOwner = { location, definition, configuration, trialData: options.trialData, onChange, onFailure };
    plugin.code = new PluginCode(codeOwner, codeDependencies, { bypassCache, fingerprint });
    if (location.install && !bypassCache)
      plugin.code.registrations ??= await plugin.code.registrationCache.findInStore(getRecordedStart);
    return plugin;
  };
}
