import { toServerId, type ServerDefinition } from '@dev3d/validator/internal';
import { HostError } from '../../api/errors.js';
import { toAbsolutePath, type HostPaths } from '../../api/paths.js';
import type { ServerEntry } from '../../api/servers.js';
import { validateGrants } from '../../sandbox/grants.js';
import type { PackageRequest } from './command-line.js';
import { EntryValues, type VariableScope } from './entry-values.js';
import { ProposedAccess } from './proposed-access.js';
import { convertRemoteServer } from './remote-server.js';
import { convertStdioServer } from './stdio-server.js';

export interface ConvertedServer {
  /** For an npm package, it has no `package` and no real version yet. */
  definition: ServerDefinition;
  npmPackage?: PackageRequest;
  /** The value is undefined for a variable that is not set. */
  secrets: Map<string, string | undefined>;
  warnings: string[];
}

function validateEntry({ name, command, url, access = {} }: ServerEntry): void {
  if (toServerId(name) === '')
    throw new HostError('invalid-source', `The name "${name}" has no ASCII letter or digit. Rename the server.`);
  if (Boolean(command) === Boolean(url))
    throw new HostError('invalid-source', 'It must have either a "command" or a "url".');
  const problem = validateGrants(access);
  if (problem !== undefined) throw new HostError('invalid-grant', `Its access is invalid: ${problem}.`);
}

/** Separates an entry into a definition that can be stored in a bundle, and its secrets. */
export function convertEntry(entry: ServerEntry, scope: VariableScope, paths: HostPaths): ConvertedServer {
  validateEntry(entry);
  const id = toServerId(entry.name);
  const values = new EntryValues(scope);
  const cwd = entry.cwd ? toAbsolutePath(values.expandVariables(entry.cwd), scope.projectDirectory) : undefined;
  const access = new ProposedAccess(paths, cwd ?? scope.projectDirectory);
  const { server, npmPackage } = entry.url
    ? { server: convertRemoteServer(entry, values, access), npmPackage: undefined }
    : convertStdioServer(entry, cwd, { values, access });
  const { read = [], write = [], network = [], ...otherAccess } = entry.access ?? {};
  for (const path of read) access.addPath(toAbsolutePath(path, scope.projectDirectory), 'read');
  for (const path of write) access.addPath(toAbsolutePath(path, scope.projectDirectory), 'write');
  const secretOption = { type: 'string', sensitive: true, required: true } as const;
  const definition: ServerDefinition = {
    formatVersion: 1,
    id,
    name: id,
    version: '0.0.0',
    description: 'An MCP server.',
    server,
    options: Object.fromEntries(Array.from(values.secrets.keys(), (key) => [key, secretOption])),
    access: { ...otherAccess, read: [...access.read], write: [...access.write] },
    hosts: [...new Set([...access.hosts, ...network])],
  };
  return { definition, npmPackage, secrets: values.secrets, warnings: access.warnings };
}
