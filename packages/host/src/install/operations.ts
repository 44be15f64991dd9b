import type { Candidate } from './sources/fetchers.js';
import { addCatalog, listCatalogs, removeCatalog, searchCatalogs } from './catalogs.js';
import { exportInstalled } from './export.js';
import { approveInPlace, install, previewRollback, reviewInPlace, rollback } from './install.js';
import type { PluginInstaller, TransferOptions, SignerPolicy } from '../api/installer.js';
import type { ServerInstaller } from '../api/servers.js';
import { fetchCandidate } from './fetch-candidate.js';
import { remove } from './remove.js';
import { createReviewer } from './review.js';
import { addServers, previewServers } from './servers/add-servers.js';
import { PreviewedPackages } from './servers/previewed-packages.js';
import { changeSignerPolicy, readSignerPolicy, type SignerOptions } from './signers.js';
import { fetchUpgrade, checkForUpdates } from './updates.js';
import { createVersionSwitcher } from './switch-version.js';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import type { PluginHostOptions, Isolation } from '../api/options.js';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Log } from '@dev3d/guest/protocol/log';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { GetSandboxCapabilities } from '../sandbox/capability-cache.js';
import type { ResolveConfiguration } from '../registry/configuration.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { VersionDirectories } from '../lifecycle/version-directories.js';
import type { ToPluginRecord } from '../registry/records.js';
import type { IdentifyPlugin } from '../discovery/read-plugin.js';

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  versions: VersionDirectories;
  store: HostStore;
  paths: HostPaths;
  limits: Limits;
  redactor: Redactor;
  isolation: Isolation;
  readOnly: boolean;
  grants: PluginHostOptions['grants'];
  signerOptions: SignerOptions;
  identify: IdentifyPlugin;
  resolveConfiguration: ResolveConfiguration;
  getSandboxCapabilities: GetSandboxCapabilities;
  toPluginRecord: ToPluginRecord;
  log: Log;
}

export function createInstallOperations(dependencies: Dependencies): PluginInstaller & ServerInstaller {
  const { lifecycle, plugins, versions, store, paths, limits, redactor, isolation, readOnly, grants } = dependencies;
  const { signerOptions, identify, resolveConfiguration, getSandboxCapabilities, toPluginRecord, log } = dependencies;
  const { installDir } = paths;
  const getSignerPolicy = (): Promise<SignerPolicy> => readSignerPolicy(store, signerOptions);
  const review = createReviewer({
    plugins,
    store,
    paths,
    isolation,
    grants,
    identify,
    resolveConfiguration,
    getSignerPolicy,
    getSandboxCapabilities,
  });
  const switchVersion = createVersionSwitcher({ lifecycle, plugins, store, paths, redactor, toPluginRecord });
  const installDependencies = {
    lifecycle,
    plugins,
    versions,
    store,
    installDir,
    review,
    switchVersion,
    getSignerPolicy,
  };
  const serverDependencies = { ...installDependencies, paths, previewedPackages: new PreviewedPackages() };
  const updateDependencies = { lifecycle, plugins, store, readOnly };

  const preview = async (candidate: Candidate, { transferData }: TransferOptions = {}) =>
    (await review(candidate, { transferData })).request;
  return {
    previewInstall: async (source, options = {}) =>
      preview(await fetchCandidate({ store, log }, source, options), options),
    install: async (source, options = {}) =>
      install(installDependencies, await fetchCandidate({ store, log }, source, options), options),
    previewServers: (source, options = {}) => previewServers(serverDependencies, source, options),
    addServers: (source, options = {}) => addServers(serverDependencies, source, options),
    previewApproval: async (id, options = {}) => (await reviewInPlace(installDependencies, id, options)).request,
    approve: (id, options = {}) => approveInPlace(installDependencies, id, options),
    async previewUpgrade(id, options = {}) {
      await lifecycle.loadPlugin(id);
      const candidate = await fetchUpgrade(updateDependencies, id, options);
      return candidate ? preview(candidate) : null;
    },
    async upgrade(id, options = {}) {
      await lifecycle.loadPlugin(id);
      const candidate = await fetchUpgrade(updateDependencies, id, options);
      return candidate ? install(installDependencies, candidate, options) : null;
    },
    outdated: (options = {}) => checkForUpdates(updateDependencies, options),
    async previewRollback(id) {
      await lifecycle.loadPlugin(id);
      return previewRollback(installDependencies, id);
    },
    async rollback(id, options = {}) {
      await lifecycle.loadPlugin(id);
      return rollback(installDependencies, id, options);
    },
    async remove(id, { purge = false } = {}) {
      await lifecycle.loadPlugin(id);
      return remove({ lifecycle, plugins, versions, store, paths, limits }, id, purge);
    },
    exportInstalled: (directory) => exportInstalled({ plugins, versions }, directory),
    catalogs: () => listCatalogs(store),
    addCatalog: (url, options = {}) => addCatalog(store, url, options),
    removeCatalog: (name) => removeCatalog(store, name),
    search: (query = '', options = {}) => searchCatalogs(store, query, options),
    signerPolicy: getSignerPolicy,
    changeSignerPolicy: (change) => changeSignerPolicy(store, signerOptions, change),
  };
}
