import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createEchoServer } from './mcp-server.mjs';

process.title = 'bench-echo';
await createEchoServer(McpServer).connect(new StdioServerTransport());
