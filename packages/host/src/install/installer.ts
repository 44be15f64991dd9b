import { createOptionError } from '../api/option-problem.js';
import type { PluginInstaller } from '../api/installer.js';
import type { ServerInstaller } from '../api/servers.js';
import { explainDiskError } from './disk-errors.js';

type Installer = PluginInstaller & ServerInstaller;
type Method = (...args: unknown[]) => Promise<unknown>;

/** Whether each method modifies the installed plugins or the installer's settings. A read-only host rejects those. */
const IS_MUTATING: Record<keyof Installer, boolean> = {
  previewInstall: false,
  install: true,
  previewServers: false,
  addServers: true,
  previewApproval: false,
  approve: true,
  previewUpgrade: false,
  upgrade: true,
  outdated: false,
  previewRollback: false,
  rollback: true,
  remove: true,
  exportInstalled: false,
  catalogs: false,
  addCatalog: true,
  removeCatalog: true,
  search: false,
  signerPolicy: false,
  changeSignerPolicy: true,
};

interface Dependencies {
  readOnly: boolean;
  load: () => Promise<void>;
  loadOperations: () => Promise<Installer>;
}

/** Creates the host's install methods. Their implementation is loaded lazily, since most hosts never call them. */
export function createInstaller({ readOnly, load, loadOperations }: Dependencies): Installer {
  // Created once, because the operations keep the latest preview.
  let loading: Promise<Installer> | undefined;
  const createLazyMethod =
    (name: keyof Installer): Method =>
    async (...args) => {
      if (IS_MUTATING[name] && readOnly)
        throw createOptionError('read-only', 'The host is read-only, so nothing was changed.', 'readOnly');
      const [operations] = await Promise.all([(loading ??= loadOperations()), load()]);
      return (operations[name] as Method)(...args).catch(explainDiskError);
    };
  const names = Object.keys(IS_MUTATING) as (keyof Installer)[];
  return Object.fromEntries(names.map((name) => [name, createLazyMethod(name)])) as unknown as Installer;
}
