import type { PluginHost } from '@dev3d/host';
import { authenticateRequest, OPERATOR, type Authenticate } from '../access/identity.js';
import { EndpointRouter } from './endpoint-router.js';
import type { McpOptions } from './host-view.js';
import { createRpcErrorResponse } from './rpc-request.js';

export interface McpHandlerOptions extends McpOptions {
  /** Identifies the sender of each request. Without it, every sender is an operator. */
  authenticate?: Authenticate;
}

export interface McpHandler {
  fetch: (request: Request) => Promise<Response>;
  /** Ends every session and stream, and cancels their calls. The host stays open. */
  close: () => Promise<void>;
}

/**
 * Serves a host over Streamable HTTP. It checks no Host or Origin, and without `authenticate` no credentials: mount it
 * behind those checks.
 *
 * @example
 * const mcp = createMcpHandler(host, { authenticate });
 * app.all('/mcp', (context) => mcp.fetch(context.req.raw));
 */
export function createMcpHandler(host: PluginHost, options: McpHandlerOptions = {}): McpHandler {
  const { authenticate } = options;
  const router = new EndpointRouter(host, options);
  return {
    async fetch(request) {
      if (!authenticate) return router.handleRequest(request, OPERATOR);
      const identity = await authenticateRequest(authenticate, request);
      if (identity) return router.handleRequest(request, identity);
      const response = createRpcErrorResponse(401, 'The credentials are missing, invalid or expired.');
      response.headers.set('www-authenticate', 'Bearer');
      return response;
    },
    close: () => router.close(),
  };
}
