import type {
  CommandHook,
  ForeignTraits,
  NetworkHost,
  PluginContributions,
  PluginManifest,
  PluginProvider,
  PluginServer,
  SettingField,
  SecretField,
  UiPanelContribution,
} from '@dev3d/core';
import {
  CONTRIBUTION_PERMISSIONS,
  hasCode,
  hostPatternCovers,
  parseHostPattern,
  listCommandHooks,
  listServers,
} from '@dev3d/core/internal';
import { quoteShellArgument } from '@dev3d/guest/protocol/denials';
import { findPlaceholderSource, replacePlaceholders } from '@dev3d/utils/placeholders';
import type { Capability } from '../api/capability.js';

type ContributionKind = keyof PluginContributions;

const CONTRIBUTION_KINDS = Object.keys(CONTRIBUTION_PERMISSIONS) as ContributionKind[];

const createCapability = (kind: Capability['kind'], value = '', detail?: string): Capability =>
  detail ? { kind, value, detail } : { kind, value };

const getUrlOrigin = (url: string): string => URL.parse(url)?.origin ?? url;

const toProviderCapability = ({ baseUrl, keyEnvVar }: PluginProvider) =>
  createCapability('provider', getUrlOrigin(baseUrl), keyEnvVar);

const toPanelCapability = ({ source }: UiPanelContribution) =>
  source ? createCapability('panel', getUrlOrigin(source.url)) : undefined;

function toOAuthCapability({ key, oauth }: SecretField): Capability | undefined {
  return (
    oauth && createCapability('oauth', key, [oauth.authorizationUrl, oauth.tokenUrl, ...(oauth.scopes ?? [])].join(' '))
  );
}

/** Any other executable is confined less than a Node script, so a script that becomes one is approved again. */
function toServerCapability(server: PluginServer, { settings }: PluginManifest): Capability {
  if (server.type !== 'stdio') {
    // A setting's default is the plugin's own choice of URL, so it is part of what is approved.
    const url = replacePlaceholders(server.url, (name) => {
      const source = findPlaceholderSource(server, name);
      const field = settings.find(({ key }) => source && 'setting' in source && key === source.setting);
      return field && field.default !== '' ? String(field.default) : undefined;
    });
    return createCapability('server', getUrlOrigin(url));
  }
  return createCapability(
    'program',
    [server.command, ...server.args].map(quoteShellArgument).join(' '),
    server.node ? undefined : 'any',
  );
}

function toHookCapability(hook: CommandHook, manifest: PluginManifest): Capability {
  const { value, detail } = toServerCapability(hook.process, manifest);
  return createCapability('hook', `${hook.event}: ${value}`, detail);
}

/** A setting's default is the plugin's own choice of host, so it is part of what is approved. */
function toNetworkCapability(host: NetworkHost, { settings }: PluginManifest): Capability {
  if (typeof host === 'string') return createCapability('network', host);
  return createCapability(
    'network-setting',
    host.setting,
    settings.find(({ key }) => key === host.setting)?.default.toString(),
  );
}

const toPathSettingCapability = ({ key, type, access = 'read' }: SettingField) =>
  type === 'path' ? createCapability('path-setting', key, access) : undefined;

/** Returns every capability that `manifest` requests. A contribution implies its permission, even if that is not listed. */
export function listCapabilities(manifest: PluginManifest): Capability[] {
  const { permissions, contributes, access = {}, secrets = [] } = manifest;
  const { workspace = 'none', read = [], write = [], network = [], env = [], spawn = false } = access;
  const implied = CONTRIBUTION_KINDS.filter((kind) => contributes[kind].length > 0);
  const codeCapabilities = [
    ...(workspace === 'none' ? [] : [createCapability('workspace', workspace)]),
    ...read.map((path) => createCapability('read', path)),
    ...write.map((path) => createCapability('write', path)),
    ...network.map((host) => toNetworkCapability(host, manifest)),
    ...manifest.settings.flatMap((field) => toPathSettingCapability(field) ?? []),
    ...env.map((name) => createCapability('env', name)),
    ...(spawn ? [createCapability('spawn')] : []),
    ...(access.native ? [createCapability('native')] : []),
  ];
  const all = [
    ...(hasCode(manifest) ? [createCapability('code')] : []),
    ...listServers(manifest).map((server) => toServerCapability(server, manifest)),
    ...listCommandHooks(manifest).map((hook) => toHookCapability(hook, manifest)),
    ...[...permissions, ...implied.map((kind) => CONTRIBUTION_PERMISSIONS[kind])].map((name) =>
      createCapability('permission', name),
    ),
    ...(hasCode(manifest) ? codeCapabilities : []),
    ...secrets.map(({ key }) => createCapability('secret', key)),
    ...secrets.flatMap((secret) => toOAuthCapability(secret) ?? []),
    ...contributes.providers.map(toProviderCapability),
    ...contributes.uiPanels.flatMap((panel) => toPanelCapability(panel) ?? []),
  ];
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}

/** A path covers only itself: one below it could be a symbolic link to any target. */
function coversCapability(grant: Capability, capability: Capability): boolean {
  if (grant.kind !== capability.kind)
    return grant.kind === 'write' && capability.kind === 'read' && grant.value === capability.value;
  if (grant.kind === 'workspace' && grant.value === 'write') return true;
  const [grantedPattern, requestedPattern] =
    grant.kind === 'network' ? [grant, capability].map(({ value }) => parseHostPattern(value)) : [];
  if (grantedPattern && requestedPattern) return hostPatternCovers(grantedPattern, requestedPattern);
  return grant.value === capability.value && (capability.detail === undefined || grant.detail === capability.detail);
}

/** Returns the capabilities in `requested` that no entry of `approved` covers. */
export function findUnapprovedCapabilities(approved: Capability[], requested: Capability[]): Capability[] {
  return requested.filter((capability) => !approved.some((grant) => coversCapability(grant, capability)));
}

/** An install that was approved to read the workspace keeps that access while its manifest does not set `access.workspace`. */
export function withApprovedWorkspace(manifest: PluginManifest, approved: Capability[]): PluginManifest {
  const isApproved = approved.some(({ kind, value }) => kind === 'workspace' && value === 'read');
  if (!isApproved || manifest.access?.workspace !== undefined) return manifest;
  return { ...manifest, access: { ...manifest.access, workspace: 'read' } };
}

function restrictForeignTraits(
  manifest: PluginManifest,
  isAllowed: (capability: Capability) => boolean,
): ForeignTraits {
  const { foreign = {} } = manifest;
  const { servers, commandHooks, resources } = foreign;
  const filterByPermission = <Entry>(permission: string, entries: Entry[]): Entry[] =>
    isAllowed(createCapability('permission', permission)) ? entries : [];
  return {
    ...foreign,
    ...(servers && { servers: servers.filter((server) => isAllowed(toServerCapability(server, manifest))) }),
    ...(commandHooks && { commandHooks: commandHooks.filter((hook) => isAllowed(toHookCapability(hook, manifest))) }),
    ...(resources && {
      resources: {
        prompts: filterByPermission('skills', resources.prompts),
        agents: filterByPermission('agents', resources.agents),
      },
    }),
  };
}

/** Returns `manifest` without the capabilities that `approved` does not cover. */
export function restrictToApproved(manifest: PluginManifest, approved: Capability[]): PluginManifest {
  const isAllowed = (capability?: Capability): boolean =>
    !capability || approved.some((grant) => coversCapability(grant, capability));
  const filterApproved = (kind: Capability['kind'], values: string[] = []) =>
    values.filter((value) => isAllowed(createCapability(kind, value)));
  const { entry, permissions, contributes, access = {}, secrets, foreign } = manifest;
  const { providers, uiPanels } = contributes;
  const entries = {
    ...contributes,
    providers: providers.filter((provider) => isAllowed(toProviderCapability(provider))),
    uiPanels: uiPanels.filter((panel) => isAllowed(toPanelCapability(panel))),
  };
  for (const kind of CONTRIBUTION_KINDS)
    if (!isAllowed(createCapability('permission', CONTRIBUTION_PERMISSIONS[kind]))) entries[kind] = [];
  const { workspace = 'none' } = access;
  const levels = workspace === 'none' ? [] : ([workspace, 'read'] as const);
  return {
    ...manifest,
    entry: isAllowed(createCapability('code')) ? entry : undefined,
    permissions: permissions.filter((name) => isAllowed(createCapability('permission', name))),
    contributes: entries,
    ...(foreign && { foreign: restrictForeignTraits(manifest, isAllowed) }),
    settings: manifest.settings.map((field) =>
      isAllowed(toPathSettingCapability(field)) ? field : { ...field, type: 'string' },
    ),
    secrets: secrets?.filter(
      (secret) => isAllowed(createCapability('secret', secret.key)) && isAllowed(toOAuthCapability(secret)),
    ),
    access: {
      workspace: levels.find((level) => isAllowed(createCapability('workspace', level))) ?? 'none',
      read: filterApproved('read', access.read),
      write: filterApproved('write', access.write),
      network: access.network?.filter((host) => isAllowed(toNetworkCapability(host, manifest))),
      env: filterApproved('env', access.env),
      spawn: access.spawn && isAllowed(createCapability('spawn')),
      native: access.native && isAllowed(createCapability('native')),
    },
  };
}
