// Builds each response that contains a manifest field by field, because a panel URL or a header may be a credential.
import type {
  ActiveContributions,
  ForeignTraits,
  PluginContributions,
  PluginManifest,
  PluginProvider,
  PluginRecord,
} from '@dev3d/core';
import type { InstallRequest, SearchResult } from '@dev3d/host';
import { describeCapability, listBlockedPrivateHosts } from '@dev3d/host/internal';
import { withoutUrl } from '@dev3d/host/panels';
import type {
  CatalogHit,
  ContributionsResponse,
  InstallPreview,
  ManifestResponse,
  PluginDetails,
  PluginSummary,
  ProviderResponse,
} from './response-types.js';

/** Makes a new field of `Source` a compile error here, until it is either serialized or listed in `Excluded`. */
type AllFields<Source, Excluded extends keyof Source = never> = Record<Exclude<keyof Source, Excluded>, unknown>;

function toProviderResponse(provider: PluginProvider): ProviderResponse {
  return {
    id: provider.id,
    label: provider.label,
    kind: provider.kind,
    baseUrl: provider.baseUrl,
    keyEnvVar: provider.keyEnvVar,
    keyless: provider.keyless,
  } satisfies AllFields<PluginProvider, 'extraHeaders'>;
}

/** Adapter data is another format's unvalidated manifest, and servers have headers and environment variables. */
function toForeignTraitsResponse(traits: ForeignTraits): ForeignTraits {
  return {
    operatorGrantsAccess: traits.operatorGrantsAccess,
    undeclaredSecrets: traits.undeclaredSecrets,
    noToolNamesField: traits.noToolNamesField,
    optionalResources: traits.optionalResources,
    customEventTypes: traits.customEventTypes,
    noToolHooks: traits.noToolHooks,
    allPermissions: traits.allPermissions,
    anySettings: traits.anySettings,
    runtime: traits.runtime,
    toolPrefix: traits.toolPrefix,
    callMs: traits.callMs,
    identityOpen: traits.identityOpen,
  } satisfies AllFields<
    ForeignTraits,
    'adapter' | 'adapterData' | 'servers' | 'commandHooks' | 'resources' | 'textPlaceholders'
  >;
}

function toManifestContributions(contributes: PluginContributions): ManifestResponse['contributes'] {
  return {
    providers: contributes.providers.map(toProviderResponse),
    models: contributes.models,
    skills: contributes.skills,
    roleTemplates: contributes.roleTemplates,
    pipelines: contributes.pipelines,
    routingRules: contributes.routingRules,
    uiPanels: contributes.uiPanels.map(withoutUrl),
    toolNames: contributes.toolNames,
  };
}

function toManifestResponse(manifest: PluginManifest): ManifestResponse {
  return {
    id: manifest.id,
    name: manifest.name,
    version: manifest.version,
    description: manifest.description,
    apiVersion: manifest.apiVersion,
    author: manifest.author,
    homepage: manifest.homepage,
    license: manifest.license,
    entry: manifest.entry,
    permissions: manifest.permissions,
    settings: manifest.settings,
    contributes: toManifestContributions(manifest.contributes),
    access: manifest.access,
    secrets: manifest.secrets,
    activation: manifest.activation,
    engines: manifest.engines,
    foreign: manifest.foreign && toForeignTraitsResponse(manifest.foreign),
  } satisfies AllFields<PluginManifest>;
}

export function toContributionsResponse(contributions: ActiveContributions): ContributionsResponse {
  return {
    providers: contributions.providers.map((provider) => ({
      ...toProviderResponse(provider),
      pluginId: provider.pluginId,
    })),
    providerFactories: contributions.providerFactories,
    models: contributions.models,
    skills: contributions.skills,
    prompts: contributions.prompts,
    agents: contributions.agents,
    tools: contributions.tools,
    toolNames: contributions.toolNames,
    toolOwners: contributions.toolOwners,
    commands: contributions.commands,
    routingHints: contributions.routingHints,
    roleTemplates: contributions.roleTemplates,
    pipelines: contributions.pipelines,
    uiPanels: contributions.uiPanels.map(withoutUrl),
    treePanels: contributions.treePanels,
    renderedPanels: contributions.renderedPanels,
    extensions: contributions.extensions,
  } satisfies AllFields<ActiveContributions>;
}

export function toPluginDetails(record: PluginRecord): PluginDetails {
  return {
    id: record.id,
    manifest: toManifestResponse(record.manifest),
    format: record.format,
    directory: record.directory,
    source: record.source,
    enabled: record.enabled,
    status: record.status,
    error: record.error,
    warnings: record.warnings,
    problems: record.problems,
    hasCode: record.hasCode,
    running: record.running,
    contributions: record.contributions,
    toolNames: record.toolNames,
    settings: record.settings,
    secrets: record.secrets,
    access: record.access,
    operatorHosts: record.operatorHosts,
    sandbox: record.sandbox,
    installedAt: record.installedAt,
    install: record.install,
    awaitsApproval: record.awaitsApproval,
    update: record.update,
    closedHosts: listBlockedPrivateHosts(record.access, record.operatorHosts),
  } satisfies AllFields<PluginRecord & PluginDetails>;
}

export function toInstallPreview(request: InstallRequest): InstallPreview {
  return {
    fingerprint: request.fingerprint,
    needs: request.needs,
    manifest: toManifestResponse(request.manifest),
    format: request.format,
    sha256: request.sha256,
    origin: request.origin,
    signature: request.signature,
    installed: request.installed,
    capabilities: request.capabilities,
    added: request.added,
    dropped: request.dropped,
    inherited: request.inherited,
    canTransferData: request.canTransferData,
    tools: request.tools,
    missingSecrets: request.missingSecrets,
    sandbox: request.sandbox,
    warnings: request.warnings,
    words: {
      capabilities: request.capabilities.map(describeCapability),
      added: request.added.map(describeCapability),
      dropped: request.dropped.map(describeCapability),
    },
  } satisfies AllFields<InstallRequest & InstallPreview>;
}

const toOptionalString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Only the identity of a catalog's manifest is validated, so its other fields are included only if they are strings. */
export function toCatalogHit(entry: SearchResult['plugins'][number]): CatalogHit {
  const { id, name, version, description, author, license, entry: entryFile } = entry.manifest;
  return {
    manifest: {
      id,
      name,
      version,
      description,
      author: toOptionalString(author),
      license: toOptionalString(license),
      entry: toOptionalString(entryFile),
    },
    sha256: entry.sha256,
    npmPackage: entry.npmPackage,
    tags: entry.tags,
    sizeBytes: entry.sizeBytes,
    readme: entry.readme,
    catalog: entry.catalog,
  } satisfies AllFields<typeof entry, 'downloadUrl'>;
}

export function toPluginSummary(record: PluginRecord): PluginSummary {
  const { id, manifest, format, source, enabled, status, error, hasCode, running, awaitsApproval, update } = record;
  const { name, version, description } = manifest;
  return {
    id,
    name,
    version,
    description,
    format,
    source,
    enabled,
    status,
    error,
    hasCode,
    running,
    awaitsApproval,
    update,
    toolCount: record.toolNames.length,
    warningCount: record.warnings.length,
  };
}

/** Serializes an event without provider headers and panel URLs, which an application's events may contain at any depth. */
export function serializeEvent(event: object): string {
  return JSON.stringify(event, function (this: object, key, value: unknown) {
    if (key === 'extraHeaders') return undefined;
    if (key === 'source' && 'placement' in this) return value && { ...value, url: undefined };
    return value;
  });
}
