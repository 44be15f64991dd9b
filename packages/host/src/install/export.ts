import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { findCredentialFile, isHomeDirectory } from '@dev3d/bundle';
import type { PluginManifest } from '@dev3d/core';
import { WORKSPACE_LEVELS } from '@dev3d/core/internal';
import { toFileName } from '@dev3d/utils/file-names';
import { HostError } from '../api/errors.js';
import { ACCESS_LISTS } from '../sandbox/grants.js';
import type { OperatorConfig } from '../store/collections.js';
import { isApprovedInPlace } from '../store/installs.js';
import { listCapabilities, findUnapprovedCapabilities } from '../registry/capabilities.js';
import type { VersionDirectories } from '../lifecycle/version-directories.js';
import type { PluginSet } from '../registry/plugin-set.js';

/** A clone's configuration and a dev3d home contain credentials, and are not part of a plugin. */
function isExported(path: string): boolean {
  return basename(path) !== '.git' && !(lstatSync(path).isDirectory() && isHomeDirectory(path));
}

function checkCredentialFiles(id: string, root: string, prefix = ''): void {
  for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
    const path = prefix + entry.name;
    if (!isExported(join(root, path))) continue;
    if (entry.isDirectory()) checkCredentialFiles(id, root, `${path}/`);
    const credential = entry.isFile() && findCredentialFile(path, readFileSync(join(root, path)));
    if (credential)
      throw new HostError(
        'invalid-bundle',
        `Nothing was exported, because ${id} contains the credential file ${join(root, path)}. Move it out of the plugin, or pack the plugin and install the bundle.`,
      );
  }
}

function hasRevokedAccess({ access = {} }: PluginManifest, { grants = {}, revoked = {} }: OperatorConfig): boolean {
  const { workspace = 'none', spawn = false, native = false } = access;
  return (
    ACCESS_LISTS.some((list) => revoked[list]?.some((entry) => access[list]?.includes(entry))) ||
    WORKSPACE_LEVELS.indexOf(grants.workspace ?? workspace) < WORKSPACE_LEVELS.indexOf(workspace) ||
    (spawn && grants.spawn === false) ||
    (native && grants.native === false)
  );
}

/** A plugin in a plugins directory is granted all that it declares, so only fully approved plugins are exported. */
export async function exportInstalled(
  { plugins, versions }: { plugins: PluginSet; versions: VersionDirectories },
  directory: string,
): Promise<string[]> {
  const target = resolve(directory);
  if (existsSync(target) && readdirSync(target).length > 0)
    throw new HostError('invalid-option', `${target} is not empty. Export into a new or empty directory.`);
  const installed = plugins.all.filter(({ location }) => location.id !== undefined);
  for (const { id, location, definition, storedConfig } of installed) {
    const { manifest } = definition.report;
    if (
      manifest?.id !== id ||
      findUnapprovedCapabilities(location.install?.version.approved ?? [], listCapabilities(manifest)).length > 0
    )
      throw new HostError('plugin-failed', `${id} has changed since it was approved. Install it again, or remove it.`);
    if (hasRevokedAccess(manifest, storedConfig?.operatorConfig ?? {}))
      throw new HostError(
        'invalid-grant',
        `Nothing was exported, because ${id} would regain declared access that was revoked. Grant it again and revoke it in the target home, or remove the plugin.`,
      );
    await versions.restoreIfAbsent(location);
    // A directory that was approved in place has never passed the checks of `pack`.
    if (!location.install || isApprovedInPlace(location.install.version)) checkCredentialFiles(id, location.directory);
  }
  await mkdir(target, { recursive: true });
  for (const { id, location } of installed)
    await cp(location.directory, join(target, toFileName(id)), { recursive: true, filter: isExported });
  return installed.map(({ id }) => id);
}
