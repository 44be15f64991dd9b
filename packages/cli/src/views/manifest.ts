import type { PluginManifest } from '@dev3d/core';
import { hasCode, PERMISSION_DESCRIPTIONS, listCommandHooks, listServers } from '@dev3d/core/internal';
import type { Capability } from '@dev3d/host';
import { describeCapability } from '@dev3d/host/internal';
import { formatTable } from '../terminal/table.js';
import { toSingleLine, styled, type Line, type Span } from '../terminal/text.js';

const formatLabeledRows = (label: string, values: string[]): Span[][] =>
  values.map((value, index) => [index === 0 ? `  ${label}` : '', value]);

function formatSection(heading: string, rows: Span[][]): Line[] {
  return [styled('bold', `\n${heading}`), ...(rows.length > 0 ? formatTable(rows) : [styled('dim', '  nothing')])];
}

function formatContributionRows(manifest: PluginManifest): Span[][] {
  const { toolNames, providers, uiPanels, ...others } = manifest.contributes;
  const unlisted = listServers(manifest).flatMap(({ name, tools }) => (tools ? [] : `those of the MCP server ${name}`));
  const formatKeySource = (variable?: string) => (variable === undefined ? '' : `, with the key in ${variable}`);
  return [
    ...formatLabeledRows('tools', [...toolNames, ...unlisted]),
    ...formatLabeledRows(
      'providers',
      providers.map(({ id, baseUrl, keyEnvVar }) => `${id} at ${baseUrl}${formatKeySource(keyEnvVar)}`),
    ),
    ...formatLabeledRows(
      'uiPanels',
      uiPanels.map(({ id, source }) => (source ? `${id} from ${source.url}` : id)),
    ),
    ...Object.entries(manifest.foreign?.resources ?? {}).flatMap(([kind, entries]) =>
      formatLabeledRows(
        kind,
        entries.map(({ name }) => name),
      ),
    ),
    ...Object.entries(others).flatMap(([kind, entries]) =>
      formatLabeledRows(
        kind,
        entries.map(({ id }) => id),
      ),
    ),
  ];
}

function formatAccessRows(manifest: PluginManifest): Span[][] {
  const { entry, access = {}, permissions, secrets = [], settings } = manifest;
  const { workspace = 'none', read = [], write = [], network = [], env = [], spawn } = access;
  const describeAll = (kind: Capability['kind'], values: string[]): string[] =>
    values.map((value) => describeCapability({ kind, value }));
  const hosts = network.flatMap((host) =>
    typeof host === 'string' ? describeAll('network', [host]) : describeAll('network-setting', [host.setting]),
  );
  const requested = {
    permissions: permissions.map((name) => `${name}: ${PERMISSION_DESCRIPTIONS[name]}`),
    code: entry === undefined ? [] : [entry],
    'MCP server': listServers(manifest).map((server) =>
      server.type === 'stdio' ? `the program ${[server.command, ...server.args].join(' ')}` : server.url,
    ),
    hooks: listCommandHooks(manifest).map(
      ({ event, process: { command, args } }) => `${event}: ${[command, ...args].join(' ')}`,
    ),
    workspace: describeAll('workspace', hasCode(manifest) && workspace !== 'none' ? [workspace] : []),
    read: describeAll('read', read),
    write: describeAll('write', write),
    network: hosts,
    env: describeAll('env', env),
    spawn: describeAll('spawn', spawn ? [''] : []),
    native: describeAll('native', access.native ? [''] : []),
    secrets: secrets.map(({ key, required }) => (required ? `${key} (required)` : key)),
    OAuth: secrets.flatMap(({ key, oauth }) => (oauth ? `${key}: ${oauth.authorizationUrl} ${oauth.tokenUrl}` : [])),
    settings: settings.map(({ key }) => key),
  };
  return Object.entries(requested).flatMap(([label, values]) => formatLabeledRows(label, values));
}

/** Formats a manifest's identity, contributions and requested access. */
export function formatManifest(manifest: PluginManifest): Line[] {
  const { id, version, name, description } = manifest;
  return [
    styled('bold', toSingleLine(`${id} ${version}`)),
    toSingleLine(`  ${name}${description && `: ${description}`}`),
    ...formatSection('Contributes', formatContributionRows(manifest)),
    ...formatSection('Asks for', formatAccessRows(manifest)),
  ];
}
