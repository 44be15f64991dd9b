import { API_VERSION, type PluginManifest, type StdioServer, type SettingField } from '@dev3d/core';
import { createEmptyContributions } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import { Findings } from '../../diagnostics/findings.js';
import { quote, suggestValue } from '../../diagnostics/wording.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { readDocument } from '../../schema/read-document.js';
import { validateEntry } from '../entry.js';
import { withNodeScript } from '../node-script.js';
import { getHostApi, getToolCaveat, warnAboutUnservedScopes } from './host-scopes.js';
import { packageSchema, UNSUPPORTED, type PackageFields } from './manifest.js';

export const PACKAGE_MANIFEST = 'octipus-plugin.json';

const getSettingVariableName = (settingKey: string): string => `OCTIPUS_SETTING_${settingKey.toUpperCase()}`;

/** Validates the references between fields. */
function checkReferences(fields: Partial<PackageFields>, cursor: FieldCursor): void {
  const { tools, settings = [], secrets = [] } = fields;
  for (const [index, { key }] of secrets.entries()) {
    if (!settings.some((setting) => getSettingVariableName(setting.key) === key)) continue;
    cursor
      .child('secrets')
      .child(index)
      .child('key')
      .reject(`is ${quote(key)}, the variable of a setting`, 'Rename it.');
  }
  const checkTool = (entry: unknown, entryCursor: FieldCursor): void => {
    if (!tools || !isRecord(entry) || Object.hasOwn(tools, String(entry.tool))) return;
    const fix = suggestValue(entry.tool, Object.keys(tools)) ?? 'Name one of "tools".';
    entryCursor.child('tool').reject(`is ${quote(entry.tool)}, which is not a declared tool`, fix);
  };
  checkTool(fields.context, cursor.child('context'));
  for (const key of ['commands', 'schedules', 'events'] as const) {
    const entries = fields[key];
    if (Array.isArray(entries)) entries.forEach((entry, index) => checkTool(entry, cursor.child(key).child(index)));
  }
}

function warnAboutUnsupportedFields(fields: Partial<PackageFields>, cursor: FieldCursor): void {
  for (const [key, outcome] of Object.entries(UNSUPPORTED)) {
    if ([fields[key as keyof typeof UNSUPPORTED] ?? []].flat().length === 0) continue;
    const predicate = `is a feature of Octipus that dev3d lacks; ${outcome}`;
    cursor.child(key).report('feature-unsupported', predicate, 'Check that the plugin is useful without it.', {
      onKey: true,
    });
  }
}

/** The server receives every value as a string; an empty value is omitted. */
function toSettingField({
  key,
  label,
  type,
  required,
  help,
  options = [],
}: NonNullable<PackageFields['settings']>[number]): SettingField {
  const choices = type === 'select' && options.length > 0 ? ({ type: 'select', options } as const) : undefined;
  return {
    key,
    label,
    type: 'string',
    default: '',
    ...choices,
    ...(help && { description: help }),
    ...(required && { required }),
  };
}

function toStdioServer(fields: PackageFields, directory: PluginDirectory): StdioServer {
  const { name, server, tools, commands, settings = [] } = fields;
  const settingVariables = settings.map(({ key }) => [getSettingVariableName(key), { setting: key }] as const);
  const stdioServer: StdioServer = {
    name: `plugin-${name}`,
    toolPrefix: '',
    type: 'stdio',
    command: /^(?![./]).*\//.test(server.command) ? `./${server.command}` : server.command,
    args: server.args,
    env: {},
    cwd: '.',
    variables: { OCTIPUS_PLUGIN_DATA_DIR: 'data', ...Object.fromEntries(settingVariables) },
    shutdownMethod: 'shutdown',
    tools: Object.entries(tools).map(([tool, declared]) => ({
      name: tool,
      ...declared,
      ...getToolCaveat(fields, declared.effect),
    })),
    ...getHostApi(fields),
    ...(commands && { commands }),
  };
  return withNodeScript(stdioServer, directory);
}

function toPluginManifest(fields: PackageFields, server: StdioServer): PluginManifest {
  const { name, title, version, description, publisher, homepage, network = [], settings = [], secrets = [] } = fields;
  return {
    id: name,
    name: title,
    version,
    description,
    apiVersion: API_VERSION,
    ...(publisher !== undefined && { author: publisher }),
    ...(homepage !== undefined && { homepage }),
    permissions: ['tools'],
    settings: settings.map(toSettingField),
    contributes: { ...createEmptyContributions(), toolNames: Object.keys(fields.tools) },
    access: { network: network.flatMap((host) => (host.includes(':') ? host : [`${host}:80`, `${host}:443`])) },
    secrets: secrets.map(({ help, ...secret }) => secret),
    foreign: { toolPrefix: `plugin-${name}__`, servers: [server], callMs: fields.server.requestTimeoutMs },
  };
}

/** Returns the plugin's file that the command runs, with the field path that names it. */
function findServerFile({
  command,
  args: [first = ''],
}: StdioServer): [file: string, path: (string | number)[]] | undefined {
  if (command.startsWith('./')) return [command, ['server', 'command']];
  return command === 'node' && /^(?![-/]|\.\.).*\.[cm]?[jt]s$/.test(first) ? [first, ['server', 'args', 0]] : undefined;
}

export function readOctipusPackage(directory: PluginDirectory): ReadResult {
  const json = directory.readManifestJson(PACKAGE_MANIFEST);
  if (!json.ok) return { ok: false, diagnostics: json.diagnostics };

  const findings = new Findings();
  const cursor = new FieldCursor(findings, json.value, 'octipus-package');
  const fields = readDocument(packageSchema(), cursor);
  checkReferences(fields, cursor);
  warnAboutUnsupportedFields(fields, cursor);
  warnAboutUnservedScopes(fields, cursor);
  const createRejection = (): ReadResult => ({
    ok: false,
    ...(fields.name !== undefined && { id: fields.name }),
    diagnostics: json.locate(findings.list),
  });
  if (findings.hasErrors) return createRejection();

  const server = toStdioServer(fields as PackageFields, directory);
  const serverFile = findServerFile(server);
  const problem = serverFile && validateEntry(directory, ...serverFile);
  if (problem) {
    findings.add(problem);
    return createRejection();
  }
  const manifest = toPluginManifest(fields as PackageFields, server);
  return { ok: true, id: manifest.id, manifest, diagnostics: json.locate(findings.list) };
}
