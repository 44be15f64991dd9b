import type {
  CatalogEntry,
  PluginFormatName,
  PluginManifest,
  PluginOrigin,
  PluginRecord,
  SandboxReport,
} from '@dev3d/core';
import type { ChangeOptions } from './audit.js';
import type { Capability } from './capability.js';

/** Where to get a plugin. `path` and a `git` repository on `file:` read this machine's disk. */
export type InstallSource =
  | { kind: 'path'; path: string }
  | { kind: 'url'; url: string; sha256?: string }
  | { kind: 'catalog'; id: string; range?: string }
  | { kind: 'npm'; name: string; range?: string }
  | { kind: 'git'; url: string; ref?: string; path?: string };

/** A bundle's bytes, a source, or a source as `dev3d install` spells it. */
export type Installable = Uint8Array | InstallSource | string;

/** Something about an install that only the operator can agree to. */
export type Consent = 'first-install' | 'new-access' | 'new-signer' | 'new-source';

/** All that an operator needs in order to decide, as plain data, derived from the bundle itself. */
export interface InstallRequest {
  /** Pass it as `approve` to agree to exactly this: these bytes, from this source, with this difference. */
  fingerprint: string;
  /** Empty for an upgrade that requests nothing new. */
  needs: Consent[];
  manifest: PluginManifest;
  format: PluginFormatName;
  sha256: string;
  origin: PluginOrigin;
  signature: { status: 'unsigned' | 'unknown-signer' | 'trusted'; signer: string | null };
  /** What it would replace. `signer` is the pinned one. */
  installed: { version: string; origin: PluginOrigin; signer: string | null } | null;
  /** All that it will get. */
  capabilities: Capability[];
  /** Of those, what is not approved yet. */
  added: Capability[];
  /** What is approved now, and would no longer be. */
  dropped: Capability[];
  /** What the operator has granted or stored for this id, which it will get as well, as words that follow "it may". */
  inherited: string[];
  /** Data from another source or signer is stored for this id, which it receives only with `transferData`. */
  canTransferData: boolean;
  /** The namespaced names of the tools that it declares. */
  tools: string[];
  /** Required, and not set. */
  missingSecrets: string[];
  /** What this machine can and cannot enforce for it. Null without code. */
  sandbox: SandboxReport | null;
  warnings: string[];
}

export interface RollbackPreview extends Pick<InstallRequest, 'added' | 'dropped'> {
  version: string;
  /** Whether `restoreData` is possible. */
  hasSnapshot: boolean;
}

export interface Progress {
  /** Such as `Downloading https://example.com/notes.tar.gz`. */
  step: string;
  bytes?: number;
  totalBytes?: number;
}

export interface FetchOptions {
  signal?: AbortSignal;
  /** For each download, and each run of npm or git. Default: ten minutes, and 30 seconds for a catalog. */
  timeoutMs?: number;
  onProgress?: (progress: Progress) => void;
}

export interface TransferOptions {
  /**
   * Transfers to it the settings, grants, secrets, state and data that are stored for its id from another source or signer.
   * Pass the same value to the preview and to the install.
   */
  transferData?: boolean;
}

export interface UpgradeOptions extends FetchOptions {
  /** Takes the newest release even if it is outside the range that the plugin was installed with, and drops the range. */
  latest?: boolean;
}

export interface RollbackOptions extends ChangeOptions {
  /**
   * Also replaces the plugin's state and data directory with the snapshot from the upgrade. What it replaces becomes
   * the snapshot of the other version.
   */
  restoreData?: boolean;
}

export interface PreviewOptions extends FetchOptions, TransferOptions {
  /** The bundle's SHA-256, in hex. Required for a URL. */
  sha256?: string;
  /** The name of the one catalog to look in. */
  catalog?: string;
}

export interface ApprovalOptions extends ChangeOptions {
  /**
   * The consents granted in advance, the fingerprint of a request that the operator has agreed to, or a function that
   * receives every request and returns whether to proceed. Default: `['first-install']`.
   */
  approve?: Consent[] | string | ((request: InstallRequest) => boolean | Promise<boolean>);
  /** Leaves it disabled and unstarted, for a plugin that cannot start until it is configured. */
  disabled?: boolean;
}

export type InstallOptions = PreviewOptions & ApprovalOptions;

export interface CatalogSource {
  name: string;
  url: string;
}

export interface SearchResult {
  /** Each catalog's newest version of a plugin that this host can run, best match first. Only a bundle is verified. */
  plugins: (CatalogEntry & { catalog: string })[];
  /** About catalogs and entries that were skipped. */
  warnings: string[];
}

export interface UpdateCheck {
  /** For git, `available` is a commit. */
  updates: { id: string; version: string; available: string; origin: PluginOrigin }[];
  /** Newer releases outside the range that a plugin was installed with. `upgrade` takes them with `latest`. */
  outOfRange: { id: string; version: string; range: string; latest: string }[];
  /** The plugins whose source could not be queried. */
  failures: { id: string; error: string }[];
}

export interface SignerPolicy {
  trustedKeys: string[];
  /** Only what a trusted key has signed is installed, approved or rolled back to. */
  signedOnly: boolean;
}

/** A method rejects with a `HostError`, and then leaves the installed version unchanged. */
export interface PluginInstaller {
  /** Fetches and checks a plugin, and says what installing it would mean. It changes nothing, and runs code only as `identifyPlugin` does. */
  previewInstall(source: Installable, options?: PreviewOptions): Promise<InstallRequest>;
  /**
   * Installs or upgrades: stages the files, requests approval, starts the new version, and then switches.
   *
   * @throws ApprovalError with the request, where a consent is missing.
   * @example
   * const request = await host.previewInstall('acme.notes');
   * if (await operatorAgrees(request)) await host.install('acme.notes', { approve: request.fingerprint });
   */
  install(source: Installable, options?: InstallOptions): Promise<PluginRecord>;
  /** The request for a directory that waits for approval, or for an installed plugin whose files have changed. */
  previewApproval(id: string, options?: TransferOptions): Promise<InstallRequest>;
  /** Approves such a directory in place. */
  approve(id: string, options?: ApprovalOptions & TransferOptions): Promise<PluginRecord>;
  /** The request for the newer version that a plugin's own source offers within its range; null where it offers none. */
  previewUpgrade(id: string, options?: UpgradeOptions): Promise<InstallRequest | null>;
  /** Installs that version. Null where there is none. */
  upgrade(id: string, options?: UpgradeOptions & ApprovalOptions): Promise<PluginRecord | null>;
  /** Queries the sources of the installed plugins for newer versions, and fills `update` on their records. */
  outdated(options?: FetchOptions): Promise<UpdateCheck>;
  /** How a rollback would change the plugin's access. */
  previewRollback(id: string): Promise<RollbackPreview>;
  /** Returns to the previous version, with no network. A second rollback undoes the first. */
  rollback(id: string, options?: RollbackOptions): Promise<PluginRecord>;
  /** `purge` also deletes its settings, grants, secrets, state and data, and works after the plugin has gone. */
  remove(id: string, options?: ChangeOptions & { purge?: boolean }): Promise<void>;
  /** Copies the installed plugins into a new or empty directory that can serve as `pluginsDir`, and returns their ids. */
  exportInstalled(directory: string): Promise<string[]>;

  catalogs(): Promise<CatalogSource[]>;
  /** Reads the catalog first, and rejects a URL that has none. */
  addCatalog(
    url: string,
    options?: FetchOptions & ChangeOptions & { name?: string },
  ): Promise<CatalogSource & { entries: number; warnings: string[] }>;
  /** By name or URL. */
  removeCatalog(name: string, options?: ChangeOptions): Promise<CatalogSource>;
  /** Finds the plugins that have every word of the query in their id, name, description or tags. */
  search(query?: string, options?: FetchOptions): Promise<SearchResult>;

  /** The stored policy together with the host's options. */
  signerPolicy(): Promise<SignerPolicy>;
  changeSignerPolicy(
    change: { trust?: string; distrust?: string; signedOnly?: boolean },
    options?: ChangeOptions,
  ): Promise<SignerPolicy>;
}
