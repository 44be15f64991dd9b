import { z } from 'zod';

/** The echo tool on either SDK's `McpServer`. */
export function createEchoServer(McpServer) {
  const server = new McpServer({ name: 'echo', version: '1.0.0' });
  const tool = { description: 'Returns its text.', inputSchema: z.object({ text: z.string() }) };
  server.registerTool('echo', tool, async ({ text }) => ({ content: [{ type: 'text', text }] }));
  return server;
}
