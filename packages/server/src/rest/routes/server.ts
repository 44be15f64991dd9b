import { HOST_VERSION } from '@dev3d/core/internal';
import { createJsonResponse, PRIVATE_HEADERS } from '../responses.js';
import { defineRoute } from '../route.js';

const STREAM_HEADERS = { ...PRIVATE_HEADERS, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' };

const PROBE = { access: 'public', isProbe: true, skipsLoadWait: true } as const;

export const SERVER_ROUTES = [
  defineRoute(
    'GET /api/health',
    { summary: 'Get the server status', access: 'public', skipsLoadWait: true },
    ({ status }) => createJsonResponse({ status }, status === 'failed' || status === 'stopping' ? 503 : 200),
  ),
  defineRoute('GET /api/health/live', { summary: 'Check that the process responds', ...PROBE }, ({ status }) => ({
    status,
  })),
  // It does not query the store: an outage would remove every replica, although they serve the calls that need no store.
  defineRoute('GET /api/health/ready', { summary: 'Check that the plugins are served', ...PROBE }, ({ status }) =>
    createJsonResponse({ status }, status === 'ready' ? 200 : 503),
  ),
  defineRoute(
    'GET /api/info',
    { summary: 'Get the server version, capabilities and plugin directories', skipsLoadWait: true },
    ({ status, host, agent, installAllowed }) => ({
      status,
      version: HOST_VERSION,
      installAllowed,
      readOnly: host.readOnly,
      hasAgent: agent !== undefined,
      pluginsDirs: host.paths.pluginsDirs,
      workspaceRoot: host.paths.workspaceRoot,
    }),
  ),
  defineRoute(
    'GET /api/openapi.json',
    { summary: 'Describe this API', access: 'user', skipsLoadWait: true },
    async ({ routes, basePath }) => (await import('../openapi.js')).createOpenApiDocument(routes, basePath),
  ),
  defineRoute(
    'GET /api/events',
    { summary: 'Subscribe to server-sent events. A user receives only their own', access: 'user', skipsLoadWait: true },
    ({ events, userEvents }, { request, identity }) => {
      const hub = identity.operator ? events : userEvents;
      return new Response(request.method === 'HEAD' ? null : hub.open(identity), { headers: { ...STREAM_HEADERS } });
    },
  ),
  defineRoute('GET /api/logs', { summary: "List the host's own latest log lines", skipsLoadWait: true }, ({ logs }) =>
    logs.getRecent('host'),
  ),
  defineRoute(
    'GET /api/metrics',
    { summary: 'List call counts and latency, by tool', skipsLoadWait: true },
    ({ metrics }) => metrics.getTotals(),
  ),
  defineRoute(
    'GET /api/metrics/prometheus',
    { summary: 'Get the metrics in the Prometheus text format', isProbe: true, skipsLoadWait: true },
    async ({ loadPrometheus }) => (await loadPrometheus()).createResponse(),
  ),
];
