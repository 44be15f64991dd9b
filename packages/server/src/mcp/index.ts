export type { Authenticate, AuthenticatedUser } from '../access/identity.js';
export type { McpOptions } from './host-view.js';
export { createMcpHandler, type McpHandler, type McpHandlerOptions } from './http.js';
export { serveMcpStdio, type McpStdio, type McpStdioOptions } from './stdio.js';
