import { join } from 'node:path';

/** The command of an MCP server that imports no library, so that a benchmark measures what wraps it. */
export const SERVER_COMMAND = ['node', join(import.meta.dirname, 'agent-plugin/server.mjs')];

/** Installs the server into the harness's home with `dev3d add`, and returns the name that dev3d gives its tool. */
export async function addEchoServer(harness) {
  await harness.cli(['add', 'bench', '--yes', '--', ...SERVER_COMMAND]);
  return 'bench__echo';
}

/** Returns an echo tool, as load.mjs takes it, that calls `name` through an MCP client. */
export function createEchoTool(client, name) {
  return {
    echo: async (text) => (await client.callTool({ name, arguments: { text } })).content[0].text,
    close: () => client.close(),
  };
}
