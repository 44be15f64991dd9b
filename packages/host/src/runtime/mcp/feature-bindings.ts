import type { PluginServer } from '@dev3d/core';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { McpServerRegistration } from '@dev3d/guest/protocol/registrations';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import type { ServerListing } from './server-listing.js';
import { createNotice, type CallTarget, type ServerRequest, type ToolBinding } from './tool-bindings.js';

const IDENTIFIER_BY_LIST = { prompts: 'name', resources: 'uri', resourceTemplates: 'uriTemplate' } as const;
const FEATURE_LISTS = Object.keys(IDENTIFIER_BY_LIST) as (keyof typeof IDENTIFIER_BY_LIST)[];

/** Converts all of a listing except its tools, to as many registrations as `limits.registrationBytes` requires. */
export function createFeatureBindings(server: PluginServer, listing: ServerListing, limits: Limits): ToolBinding[] {
  const { capabilities, instructions, listErrors } = listing;
  const { resources } = capabilities;
  if (server.tools || (instructions === undefined && !resources && !capabilities.prompts)) return [];

  const registrations: McpServerRegistration[] = [];
  const addRegistration = (): McpServerRegistration => {
    const registration: McpServerRegistration = {
      kind: 'mcp-server',
      name: `${server.name}/${registrations.length}`,
      server: server.name,
      toolPrefix: server.toolPrefix,
      supports: {
        resources: Boolean(resources),
        subscriptions: isRecord(resources) && resources.subscribe === true,
      },
      prompts: [],
      resources: [],
      resourceTemplates: [],
    };
    registrations.push(registration);
    return registration;
  };
  let current = addRegistration();
  let byteCount = 0;
  const reserveBytes = (value: McpObject | string): McpServerRegistration => {
    const size = Buffer.byteLength(JSON.stringify(value));
    byteCount += size;
    if (byteCount > limits.registrationBytes / 2) {
      current = addRegistration();
      byteCount = size;
    }
    return current;
  };
  if (instructions !== undefined) reserveBytes(instructions).instructions = instructions;
  for (const listName of FEATURE_LISTS) {
    const entries = listing[listName].filter((entry) => typeof entry[IDENTIFIER_BY_LIST[listName]] === 'string');
    for (const entry of entries) reserveBytes(entry)[listName].push(entry);
  }

  // Only the host's dispatcher calls this target, with a request as the input.
  const target: CallTarget = { name: server.name, kind: 'forwarded', toRequest: (input) => input as ServerRequest };
  const notices = FEATURE_LISTS.filter((listName) => listErrors[listName] !== undefined).map((listName) =>
    createNotice(`the "${listName}" list of the MCP server "${server.name}" is incomplete: ${listErrors[listName]}`),
  );
  return [...registrations.map((registration) => ({ registration, target })), ...notices];
}
