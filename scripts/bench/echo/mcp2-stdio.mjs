import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { createEchoServer } from './mcp-server.mjs';

process.title = 'bench-echo';
await createEchoServer(McpServer).connect(new StdioServerTransport());
