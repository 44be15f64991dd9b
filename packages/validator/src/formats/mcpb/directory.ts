import { posix } from 'node:path';
import { API_VERSION, type PlaceholderSource, type PluginManifest, type StdioServer } from '@dev3d/core';
import { createEmptyContributions, FORMAT_FILES } from '@dev3d/core/internal';
import { Findings } from '../../diagnostics/findings.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { readDocument } from '../../schema/read-document.js';
import { withNodeScript } from '../node-script.js';
import { toServerId } from '../server-fields.js';
import { convertUserConfig, type UserOption } from '../user-config.js';
import { createMcpbSchema, type McpbManifest } from './manifest.js';

export const [MCPB_MANIFEST] = FORMAT_FILES.mcpb.manifests;

const HOST_PLACEHOLDERS: Record<string, PlaceholderSource> = { HOME: { host: 'home' } };

/** Replaces the format's variables with those that the host expands at launch. Every platform accepts `/`. */
function normalizeVariables(text: string): string {
  return text
    .replaceAll('${__dirname}', '${PLUGIN_ROOT}')
    .replace(/\$\{(?:pathSeparator|\/)\}/g, '/')
    .replaceAll('${DESKTOP}', '${HOME}/Desktop')
    .replaceAll('${DOCUMENTS}', '${HOME}/Documents')
    .replaceAll('${DOWNLOADS}', '${HOME}/Downloads');
}

/** The format does not count the default of a required option as its value. */
function normalizeOption(option: UserOption): UserOption {
  const { default: value, required, type } = option;
  if (required && type !== 'boolean') return { ...option, default: undefined };
  if (Array.isArray(value)) return { ...option, default: value.map(normalizeVariables) };
  return typeof value === 'string' ? { ...option, default: normalizeVariables(value) } : option;
}

function createServer(
  name: string,
  { type, entry_point: entryPoint, mcp_config: config }: McpbManifest['server'],
  placeholders: Record<string, PlaceholderSource>,
): StdioServer {
  const defaults = { command: 'uv', args: ['run', entryPoint] };
  const {
    command,
    args = [],
    env,
  } = { env: {}, ...(config ?? defaults), ...config?.platform_overrides?.[process.platform] };
  const executable = normalizeVariables(command).replace(/^\$\{PLUGIN_ROOT\}\//, './');
  const needsExtension = type === 'binary' && process.platform === 'win32' && posix.extname(executable) === '';
  const variables = Object.entries(env).map(([key, value]): [string, string] => [key, normalizeVariables(value)]);
  return {
    type: 'stdio',
    name,
    toolPrefix: '',
    command: needsExtension ? `${executable}.exe` : executable,
    args: args.map(normalizeVariables),
    // The bundle's directory is read-only, so uv keeps its environment in the data directory.
    env: { ...(type === 'uv' && { UV_PROJECT_ENVIRONMENT: '${PLUGIN_DATA}/venv' }), ...Object.fromEntries(variables) },
    cwd: '.',
    variables: { PLUGIN_ROOT: 'folder', PLUGIN_DATA: 'data' },
    placeholders: { ...HOST_PLACEHOLDERS, ...placeholders },
  };
}

function checkRelatedFields(fields: Partial<McpbManifest>, cursor: FieldCursor): void {
  const { server, prompts = [] } = fields;
  if (!cursor.findings.hasErrors && (fields.manifest_version ?? fields.dxt_version) === undefined)
    cursor.child('manifest_version').reject('is missing', 'Use a version from "0.1" to "0.4".');
  if (server && server.type !== 'uv' && !server.mcp_config)
    cursor.child('server').child('mcp_config').reject('is missing', 'Add the command that starts the server.');
  if (prompts.length > 0)
    cursor.child('prompts').report('feature-unsupported', 'is ignored', 'Have the server list its prompts.');
}

export function readMcpBundle(directory: PluginDirectory): ReadResult {
  const json = directory.readManifestJson(MCPB_MANIFEST);
  if (!json.ok) return { ok: false, diagnostics: json.diagnostics };
  const findings = new Findings();
  const cursor = new FieldCursor(findings, json.value, 'foreign-manifest');
  const fields = readDocument(createMcpbSchema(), cursor);
  checkRelatedFields(fields, cursor);
  const diagnostics = json.locate(findings.list);
  const { name, version, description = '', server, author, homepage, license } = fields;
  if (findings.hasErrors || name === undefined || version === undefined || !server) return { ok: false, diagnostics };

  const serverName = toServerId(name);
  const options = Object.entries(fields.user_config ?? {}).map(
    ([key, option]) => [key, normalizeOption(option)] as const,
  );
  const { settings, secrets, placeholders } = convertUserConfig(Object.fromEntries(options));
  const manifest: PluginManifest = {
    id: fields._meta?.dev3d?.id ?? serverName,
    name: fields.display_name ?? name,
    version,
    description,
    apiVersion: API_VERSION,
    author: author?.name,
    homepage,
    license,
    permissions: ['tools'],
    settings,
    secrets,
    contributes: createEmptyContributions(),
    foreign: {
      toolPrefix: `${serverName}__`,
      servers: [withNodeScript(createServer(serverName, server, placeholders), directory)],
    },
  };
  return { ok: true, id: manifest.id, manifest, diagnostics };
}
