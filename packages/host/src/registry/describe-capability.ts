import { isAbsolute } from 'node:path';
import type { PluginPermission } from '@dev3d/core';
import { PERMISSION_DESCRIPTIONS } from '@dev3d/core/internal';
import type { Capability } from '../api/capability.js';

/** Names the base of a relative path, since `.` or `config` alone does not show what it exposes. */
function describePath(path: string): string {
  return isAbsolute(path) || /^~(?:$|[\\/])/.test(path)
    ? path
    : `${path} (relative to the workspace), including any credentials in it`;
}

function describeOAuth({ value, detail = '' }: Capability): string {
  const [authorizationUrl, tokenUrl, ...scopes] = detail.split(' ');
  const scopeText = scopes.length > 0 ? `the scopes ${scopes.join(', ')}` : 'the default scopes';
  return `receive "${value}" as an access token with ${scopeText}, from a sign-in at ${authorizationUrl} and the token endpoint ${tokenUrl}`;
}

const DESCRIPTIONS: Record<Capability['kind'], (capability: Capability) => string> = {
  code: () => 'run code',
  program: ({ value }) => `start a program as its MCP server: ${value}`,
  hook: ({ value }) => `run a command as a hook of ${value}`,
  server: ({ value }) => `have tool calls sent to the MCP server at ${value}`,
  permission: ({ value }) => `${PERMISSION_DESCRIPTIONS[value as PluginPermission]} ("${value}")`,
  workspace: ({ value }) =>
    `${value === 'write' ? 'read and write' : 'read'} the workspace, including .env and any other credentials in it`,
  read: ({ value }) => `read ${describePath(value)}`,
  write: ({ value }) => `read and write ${describePath(value)}`,
  network: ({ value }) => `connect to ${value === '*' ? 'any host' : value}`,
  'path-setting': ({ value, detail }) =>
    `${detail === 'write' ? 'read and write' : 'read'} the path that you enter in its setting "${value}"`,
  'network-setting': ({ value, detail }) =>
    `connect to the host in its setting "${value}"${detail ? ` (by default ${detail})` : ''}`,
  env: ({ value }) => `read the environment variable ${value}`,
  spawn: () => 'start other programs, which only bubblewrap keeps from your other files',
  native: () => 'load native addons and start worker threads, where bubblewrap confines them',
  secret: ({ value }) => `receive the secret "${value}"`,
  oauth: describeOAuth,
  provider: ({ value, detail }) => `have prompts sent to ${value}${detail ? `, with the key in ${detail}` : ''}`,
  panel: ({ value }) => `have a panel fetched from ${value}`,
};

/** Returns a phrase that follows "it may". It contains unescaped text from the plugin. */
export const describeCapability = (capability: Capability): string => DESCRIPTIONS[capability.kind](capability);
