import type { Diagnostic, PluginServer } from '@dev3d/core';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import type { PluginDirectory } from '../../plugin-directory.js';
import { INVALID, type FieldCursor } from '../../schema/field-cursor.js';
import { withMetadata, withRefinement } from '../../schema/metadata.js';
import { readValue } from '../../schema/read-value.js';
import { headersSchema, MAX_SERVERS, validateEndpoint } from '../agent-plugins/servers.js';
import { createLaunchFields } from '../server-fields.js';
import type { UserConfig } from '../user-config.js';
import { commandSchema } from './command-schema.js';
import { readSections } from './configuration-sections.js';
import type { ClaudeManifest } from './manifest.js';
import { bindPlaceholders, createProcess } from './variables.js';

const UNSUPPORTED_FIELDS = {
  headersHelper: 'Put the header in "headers", with its value as ${NAME}, and set the secret NAME.',
  oauth: 'Use "dev3d login", after "dev3d secret set-client" if the server needs a registered client.',
  timeout: "Set the plugin's callMs limit instead.",
};

function readStdioServer(name: string, value: unknown, cursor: FieldCursor, { directory, values }: ServerInputs) {
  const { value: argumentText, args, env } = createLaunchFields();
  const schema = z.object({
    command: commandSchema(directory),
    args: z._default(args, []),
    env: z._default(env, {}),
    cwd: z.optional(argumentText),
  });
  const fields = readValue(withMetadata(schema, { open: true }), value, cursor);
  if (fields === INVALID || fields === undefined) return undefined;
  const placeholders = bindPlaceholders([...fields.args, ...Object.values(fields.env)], values);
  return createProcess({ name, ...fields, placeholders }, directory);
}

function readRemoteServer(name: string, value: unknown, cursor: FieldCursor, { values }: ServerInputs) {
  const schema = z.object({
    // Claude Code requires `type` beside `url`, but plugins that are shared with other clients omit it.
    type: z._default(z.enum(['http', 'streamable-http', 'sse']), 'http'),
    url: withRefinement(createLaunchFields().value, (url, urlCursor) =>
      url.includes('${') ? url : validateEndpoint(url, urlCursor),
    ),
    headers: z._default(headersSchema(), {}),
  });
  const fields = readValue(withMetadata(schema, { open: true }), value, cursor);
  if (fields === INVALID || fields === undefined) return undefined;
  const { url, headers } = fields;
  const type = fields.type === 'sse' ? 'sse' : 'streamable-http';
  const placeholders = bindPlaceholders([url, ...Object.values(headers)], values);
  return { name, toolPrefix: `${name}__`, type, url, headers, placeholders } satisfies PluginServer;
}

interface ServerInputs {
  directory: PluginDirectory;
  /** Receives a setting or secret for each `${VAR}`. */
  values: UserConfig;
}

function readServer(name: string, value: unknown, parent: FieldCursor, inputs: ServerInputs): PluginServer | undefined {
  const cursor = parent.child(name).withCode('mcp-server', 'the server was skipped');
  const fields = isRecord(value) ? value : {};
  for (const [key, fix] of Object.entries(UNSUPPORTED_FIELDS))
    if (key in fields) cursor.child(key).report('feature-unsupported', 'has no effect here', fix, { onKey: true });
  const isRemote = fields.type === undefined ? 'url' in fields : fields.type !== 'stdio';
  return isRemote ? readRemoteServer(name, value, cursor, inputs) : readStdioServer(name, value, cursor, inputs);
}

/** Reads `.mcp.json` and the manifest's `mcpServers`. A later server replaces an earlier one of the same name. */
export function readServers(
  manifest: ClaudeManifest,
  inputs: ServerInputs,
): { servers: PluginServer[]; diagnostics: Diagnostic[] } {
  const serversByName = new Map<string, PluginServer>();
  // Invalid servers count too, because reading one takes as long.
  const declaredNames = new Set<string>();
  const readSection = (section: unknown, cursor: FieldCursor): void => {
    if (!isRecord(section)) {
      cursor.reject('is not an object of servers', 'Use {"mcpServers": {"<name>": {…}}}.');
      return;
    }
    if (isRecord(section.mcpServers)) return readSection(section.mcpServers, cursor.child('mcpServers'));
    for (const [name, value] of Object.entries(section)) {
      if (name === '$schema') continue;
      if (declaredNames.add(name).size > MAX_SERVERS) {
        cursor.child(name).reject(`exceeds the limit of ${MAX_SERVERS} servers`, 'Split the plugin.');
        return;
      }
      const server = readServer(name, value, cursor, inputs);
      if (server) serversByName.set(name, server);
    }
  };
  const options = { field: 'mcpServers', defaultFile: '.mcp.json', code: 'mcp-file', readSection } as const;
  const diagnostics = readSections(inputs.directory, manifest, options);
  return { servers: [...serversByName.values()], diagnostics };
}
