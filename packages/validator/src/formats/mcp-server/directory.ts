import {
  API_VERSION,
  type PlaceholderSource,
  type PluginManifest,
  type PluginServer,
  type StdioServer,
} from '@dev3d/core';
import { createEmptyContributions } from '@dev3d/core/internal';
import { Findings } from '../../diagnostics/findings.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { readDocument } from '../../schema/read-document.js';
import { withNodeScript } from '../node-script.js';
import { convertUserConfig } from '../user-config.js';
import { createDefinitionSchema, SERVER_DEFINITION_FILE, type ServerDefinition } from './definition.js';

function createServer(
  { name, server, package: npmPackage }: ServerDefinition,
  placeholders: Record<string, PlaceholderSource>,
  directory: PluginDirectory,
): PluginServer {
  const common = { name, toolPrefix: '', placeholders };
  if (server.type !== 'stdio') return { ...common, ...server };
  const stdioServer: StdioServer = {
    ...common,
    ...server,
    args: npmPackage ? [`\${PLUGIN_ROOT}/${npmPackage.script}`, ...server.args] : server.args,
    // Many servers write logs or caches relative to their working directory.
    cwd: server.cwd ?? '${PLUGIN_DATA}',
    variables: { PLUGIN_ROOT: 'folder', PLUGIN_DATA: 'data' },
  };
  return withNodeScript(stdioServer, directory);
}

export function readServerPlugin(directory: PluginDirectory): ReadResult {
  const json = directory.readManifestJson(SERVER_DEFINITION_FILE);
  if (!json.ok) return { ok: false, diagnostics: json.diagnostics };
  const findings = new Findings();
  const fields = readDocument(createDefinitionSchema(), new FieldCursor(findings, json.value, 'foreign-manifest'));
  const diagnostics = json.locate(findings.list);
  if (findings.hasErrors) return { ok: false, diagnostics };

  const definition = fields as ServerDefinition;
  const { id, name, version, description, access, options } = definition;
  const { settings, secrets, placeholders } = convertUserConfig(options);
  const manifest: PluginManifest = {
    id,
    name,
    version,
    description,
    apiVersion: API_VERSION,
    permissions: ['tools'],
    settings,
    secrets,
    access,
    contributes: createEmptyContributions(),
    foreign: { toolPrefix: `${name}__`, servers: [createServer(definition, placeholders, directory)] },
  };
  return { ok: true, id, manifest, diagnostics };
}
