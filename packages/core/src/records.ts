import type { PluginContributions, PluginFormatName, PluginManifest } from './manifest.js';
import type { Problem } from './problems.js';
import type { SettingValues, ValueScope } from './settings.js';
import type { PluginGrants } from './grants.js';

/**
 * `bundled`: in a plugins directory, as with plugins that ship with the application. `local`: installed from a local
 * path. `marketplace`: installed from anywhere else.
 */
export type PluginSource = 'bundled' | 'local' | 'marketplace';
export type PluginStatus = 'loaded' | 'disabled' | 'error';

/** What a plugin contributes now: `tools` counts registrations, not declarations. */
export type PluginContributionCounts = Record<Exclude<keyof PluginContributions, 'toolNames'> | 'tools', number>;

/**
 * - `enforced`: the operating system denies access, whatever the code does.
 * - `partial`: the operating system denies access, apart from a gap that the notes name.
 * - `unenforced`: at most the plugin's own runtime denies access, which hostile code can bypass.
 * - `open`: nothing is denied, because all of it was granted.
 */
export type Enforcement = 'enforced' | 'partial' | 'unenforced' | 'open';

export interface SandboxReport {
  /** The mechanisms in use, such as `node-permissions` and `bubblewrap`. */
  layers: string[];
  files: Enforcement;
  network: Enforcement;
  processes: Enforcement;
  notes: string[];
}

/** Where an installed plugin came from. It upgrades only from there. */
export interface PluginOrigin {
  /** `local` is a file, a directory or bytes. */
  kind: 'local' | 'url' | 'catalog' | 'npm' | 'git';
  /** The path, the URL of the bundle, catalog or repository, or the package's name. Empty for bytes. */
  location: string;
  /** For npm: the registry that served the package. */
  registry?: string;
  /** For git: the branch, tag, commit or `semver:<range>` that was requested. */
  ref?: string;
  /** For git: the subdirectory that contains the plugin. */
  path?: string;
  /** For a catalog or npm: the version, range or tag that was requested. Upgrades stay within it. */
  range?: string;
  /** The resolved version: the package's version, or the commit. */
  revision?: string;
}

export interface InstallInfo {
  origin: PluginOrigin;
  /** The bundle's SHA-256, in hex. */
  sha256: string;
  signer: string | null;
  /** The version that a rollback would return to. */
  rollbackTo: string | null;
}

export interface PluginRecord {
  /** The manifest's id; for a directory that has no usable id or repeats one, the directory's path. */
  id: string;
  /** If the manifest was rejected, an empty one named after the directory. */
  manifest: PluginManifest;
  format: PluginFormatName;
  directory: string;
  source: PluginSource;
  enabled: boolean;
  status: PluginStatus;
  error: string | null;
  warnings: string[];
  /** The parts of `error` and `warnings` that have a code, as data. */
  problems: Problem[];
  hasCode: boolean;
  /** Whether its code is running now. A loaded `onDemand` plugin is not, until something needs it. */
  running: boolean;
  contributions: PluginContributionCounts;
  /** The namespaced names of its registered tools. */
  toolNames: string[];
  settings: SettingValues;
  /** Which secrets exist; never their values. */
  secrets: { key: string; label: string; required: boolean; set: boolean; scope?: ValueScope; oauth?: true }[];
  /** What its code may access: the manifest's access, with the operator's grants and revocations applied. */
  access: Required<PluginGrants>;
  /** The entries of `access.network` that the operator named in a grant or a setting, and not only the manifest. */
  operatorHosts: string[];
  /** Null for a plugin without code. */
  sandbox: SandboxReport | null;
  installedAt: number | null;
  /** Null for a bundled plugin, and for one that waits for approval. */
  install: InstallInfo | null;
  /** A directory that was put in the install directory by other means. Its status is `error` until it is approved. */
  awaitsApproval: boolean;
  /** A newer version that its source offered at the last check. */
  update?: { version: string };
}
