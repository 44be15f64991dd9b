import { posix } from 'node:path';
import type { Diagnostic, PluginServer, StdioServer, RemoteServer } from '@dev3d/core';
import * as z from 'zod/mini';
import { isLoopbackHostname } from '@dev3d/utils/loopback';
import { isRecord } from '@dev3d/utils/type-guards';
import { createFileDiagnostic, Findings } from '../../diagnostics/findings.js';
import { quote } from '../../diagnostics/wording.js';
import { MAX_PATH_LENGTH, type PluginDirectory } from '../../plugin-directory.js';
import { record, matching } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';
import { INVALID, FieldCursor, type Invalid } from '../../schema/field-cursor.js';
import { readValue } from '../../schema/read-value.js';
import { withNodeScript } from '../node-script.js';
import { getSchemaUrl } from './manifest.js';

const MCP_FILE = 'mcp.json';
export const MAX_SERVERS = 64;
const VARIABLES = { PLUGIN_ROOT: 'folder', PLUGIN_DATA: 'data' } as const;
const CLOSED = { closed: true, noNulls: true };

const exactString = (pattern: RegExp, expected: string) =>
  withMetadata(matching(pattern, expected), { verbatim: true });
const escapesBaseDirectory = (path: string): boolean =>
  path.length > MAX_PATH_LENGTH || /^\.\.(?:\/|$)/.test(posix.normalize(path.replaceAll('\\', '/')));

function command(directory: PluginDirectory): Schema<string> {
  const token = exactString(
    /^(?:\.\/[^\0]+|[^\s/\\\0]+)$/,
    'one executable, as a bare name or "./path", and put the rest in "args"',
  );
  return withRefinement(token, (input, cursor) =>
    input.startsWith('./') && (escapesBaseDirectory(input) || directory.probe(input) === 'outside')
      ? cursor.reject("leads outside the plugin's directory", 'Move the executable into the directory.')
      : input,
  );
}

function workingDirectory(directory: PluginDirectory): Schema<string> {
  const expected = 'a path that starts with "./", "${PLUGIN_ROOT}" or "${PLUGIN_DATA}"';
  return withRefinement(
    exactString(/^(?:\.\/|\$\{PLUGIN_(?:ROOT|DATA)\}(?:\/|$))[^\0]*$/, expected),
    (input, cursor) => {
      const relativePath = input.replace(/^\$\{\w+\}/, '.');
      const isOutside =
        escapesBaseDirectory(relativePath) ||
        (!input.startsWith('${PLUGIN_DATA}') && directory.probe(relativePath) === 'outside');
      return isOutside ? cursor.reject('leads outside the directory that it starts in', 'Keep it inside.') : input;
    },
  );
}

function stdioServerSchema(directory: PluginDirectory) {
  const value = withMetadata(exactString(/^[^\0]*$/, 'text in double quotes'), { confidential: true });
  const name = matching(
    /^(?!PLUGIN_(?:ROOT|DATA)$)[^=\0]+$/,
    'a name other than PLUGIN_ROOT and PLUGIN_DATA, which the host sets',
  );
  const fields = z.object({
    type: z.literal('stdio'),
    command: command(directory),
    args: z._default(z.array(value), []),
    env: z._default(record(name, value), {}),
    cwd: z._default(workingDirectory(directory), '.'),
  });
  return withMetadata(fields, CLOSED);
}

export function validateEndpoint(input: string, cursor: FieldCursor): string | Invalid {
  const url = URL.parse(input);
  if (!url) return cursor.reject('is not a full URL', 'Use one that starts with https://.');
  const isLoopback = isLoopbackHostname(url.hostname);
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && isLoopback))
    return cursor.reject('is neither https nor http on loopback', 'Use https.');
  if (url.username || url.password) return cursor.reject('contains a user name or password', 'Remove them.');
  return input.includes('#') ? cursor.reject('has a fragment', 'Remove the "#" and what follows it.') : url.href;
}

function rejectDuplicateHeaders(
  headers: Record<string, string>,
  cursor: FieldCursor,
): Record<string, string> | Invalid {
  const seen = new Set<string>();
  for (const name of Object.keys(headers)) {
    const lowerCaseName = name.toLowerCase();
    if (seen.has(lowerCaseName))
      return cursor.child(name).reject('repeats a header in another case', 'Keep one of them.', { onKey: true });
    seen.add(lowerCaseName);
  }
  return headers;
}

export function headersSchema() {
  const name = matching(/^[\w!#$%&'*+.^`|~-]+$/, 'the name of an HTTP header');
  const value = withMetadata(exactString(/^[\t -~\x80-\xff]*$/, 'one line of text in Latin-1'), { confidential: true });
  return withRefinement(record(name, value), rejectDuplicateHeaders);
}

function remoteServerSchema() {
  const fields = z.object({
    type: z.enum(['streamable-http', 'sse']),
    url: withRefinement(
      withMetadata(exactString(/^\S+$/, 'a URL that starts with https://'), { confidential: true }),
      validateEndpoint,
    ),
    headers: z._default(headersSchema(), {}),
  });
  return withMetadata(fields, CLOSED);
}

type DeclaredServer =
  Omit<StdioServer, 'name' | 'toolPrefix' | 'variables'> | Omit<RemoteServer, 'name' | 'toolPrefix'>;

function fileSchema(directory: PluginDirectory) {
  const stdio = stdioServerSchema(directory);
  const remote = remoteServerSchema();
  const types = withMetadata(
    z.object({ type: withMetadata(z.enum(['stdio', 'streamable-http', 'sse']), { verbatim: true }) }),
    {
      open: true,
    },
  );
  const server = withMetadata(z.union([stdio, remote]) as Schema<DeclaredServer>, {
    code: 'mcp-server',
    outcome: 'the server was skipped',
    choose(value, cursor) {
      if (readValue(types, value, cursor) === INVALID) return INVALID;
      return isRecord(value) && value.type === 'stdio' ? stdio : remote;
    },
  });
  const serversByName = record(z.string(), server);
  // `choose` runs before any server is read, whereas a refinement runs after all of them.
  const servers = withMetadata(z.union([serversByName]), {
    choose: (value, cursor) =>
      isRecord(value) && Object.keys(value).length > MAX_SERVERS
        ? cursor.reject(`contains more than ${MAX_SERVERS} servers`, 'Split the plugin.')
        : serversByName,
  });
  return withMetadata(z.object({ $schema: getSchemaUrl('mcp'), mcpServers: servers }), CLOSED);
}

/** An invalid file skips all servers, and an invalid server skips only itself. Neither rejects the plugin. */
export function readServers(directory: PluginDirectory): { servers: PluginServer[]; diagnostics: Diagnostic[] } {
  if (!directory.has(MCP_FILE)) return { servers: [], diagnostics: [] };
  const outcome = `no server of ${MCP_FILE} is started`;
  if (directory.probe(MCP_FILE) === 'outside') {
    const cause = `${quote(MCP_FILE)} is a link out of the plugin's directory; ${outcome}.`;
    const diagnostic = createFileDiagnostic(directory.getDisplayPath(MCP_FILE), {
      code: 'mcp-file',
      cause,
      mend: 'Copy the file in.',
    });
    return { servers: [], diagnostics: [diagnostic] };
  }
  const json = directory.readManifestJson(MCP_FILE);
  if (!json.ok) {
    const toWarning = (diagnostic: Diagnostic): Diagnostic => ({
      ...diagnostic,
      severity: 'warning',
      code: 'mcp-file',
      message: `${diagnostic.message} Until then, ${outcome}.`,
    });
    return { servers: [], diagnostics: json.diagnostics.map(toWarning) };
  }
  const findings = new Findings();
  const parsed = readValue(
    fileSchema(directory),
    json.value,
    new FieldCursor(findings, json.value, 'mcp-file', outcome),
  );
  const declaredServers = parsed === INVALID ? {} : (parsed?.mcpServers ?? {});
  const servers = Object.entries(declaredServers).map(([name, input]) => {
    const naming = { name, toolPrefix: `${name}__` };
    return input.type === 'stdio'
      ? withNodeScript({ ...naming, ...input, variables: VARIABLES }, directory)
      : { ...naming, ...input };
  });
  return { servers, diagnostics: json.locate(findings.list) };
}
