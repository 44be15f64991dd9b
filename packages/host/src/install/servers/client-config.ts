import { basename, dirname, join } from 'node:path';
import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import { HostError } from '../../api/errors.js';
import { containsUserHome, toAbsolutePath } from '../../api/paths.js';
import type { ServersPreview } from '../../api/servers.js';
import { readConfigDocument } from './config-document.js';

export interface ClientConfig {
  configKey: NonNullable<ServersPreview['configKey']>;
  /** The unvalidated entries, by name. */
  entries: Record<string, unknown>;
  /** The project that the file belongs to, against which relative paths are resolved. */
  projectDirectory: string;
  /** The defaults of VS Code's inputs, by `input:<id>`. */
  inputDefaults: Record<string, string>;
  /** Whether `$NAME` is a variable anywhere in a value, as it is in Gemini CLI. */
  hasBareVariables: boolean;
}

const CONFIG_KEYS = ['mcpServers', 'mcp_servers', 'servers', 'mcp'] as const;
const MAX_SERVERS = 1_000;
const CLIENT_DIRECTORY = /^\.(?:vscode|cursor|gemini|codex)$/;

const toRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** A user's own file, as opposed to a project's, applies to the workspace. */
function findProjectDirectory(file: string, workspaceRoot: string): string {
  const directory = dirname(file);
  const isInClientDirectory = CLIENT_DIRECTORY.test(basename(directory));
  if (!isInClientDirectory && file !== join(directory, '.mcp.json')) return workspaceRoot;
  const projectDirectory = isInClientDirectory ? dirname(directory) : directory;
  return containsUserHome(projectDirectory) ? workspaceRoot : projectDirectory;
}

function readInputDefaults(inputs: unknown): Record<string, string> {
  const defaults = (Array.isArray(inputs) ? inputs : [])
    .filter(isRecord)
    .filter((input) => isStringList([input.id, input.default]) && input.password !== true)
    .map((input): [string, string] => [`input:${String(input.id)}`, String(input.default)]);
  return Object.fromEntries(defaults);
}

/** Reads the servers of any supported client's configuration file. */
export function readClientConfig(path: string, workspaceRoot: string): ClientConfig {
  const file = toAbsolutePath(path);
  const root = toRecord(readConfigDocument(file));
  // VS Code's settings.json nests the content of its mcp.json.
  const document = isRecord(toRecord(root.mcp).servers) ? toRecord(root.mcp) : root;
  const configKey = CONFIG_KEYS.find((key) => isRecord(document[key])) ?? 'mcpServers';
  // In Claude Code's user file, a project's own entry overrides the user's.
  const projectEntries = toRecord(toRecord(root.projects)[workspaceRoot]).mcpServers;
  const entries = { ...toRecord(document[configKey]), ...toRecord(projectEntries) };
  if (Object.keys(entries).length === 0)
    throw new HostError('invalid-source', `${file} lists no MCP servers under any of: ${CONFIG_KEYS.join(', ')}.`);
  if (Object.keys(entries).length > MAX_SERVERS)
    throw new HostError('invalid-source', `${file} lists more than ${MAX_SERVERS} MCP servers. Split the file.`);
  return {
    configKey,
    entries,
    projectDirectory: findProjectDirectory(file, workspaceRoot),
    inputDefaults: readInputDefaults(document.inputs),
    hasBareVariables: basename(file) === 'settings.json' && configKey === 'mcpServers',
  };
}
