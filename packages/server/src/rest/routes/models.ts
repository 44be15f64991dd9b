import { routeRequestSchema } from '@dev3d/agent/requests';
import * as z from 'zod';
import { requireAgent, defineRoute } from '../route.js';

const tools = z.strictObject({ tools: z.array(z.string()).describe('Namespaced names.') });

export const MODEL_ROUTES = [
  defineRoute('GET /api/providers', { summary: 'List the providers, and whether each is configured' }, (backend) =>
    requireAgent(backend).providers(),
  ),
  defineRoute(
    'POST /api/providers/:id/test',
    { summary: "Send one short prompt to a provider's cheapest model" },
    (backend, { params, request: { signal } }) => requireAgent(backend).testProvider(params.id, { signal }),
  ),
  defineRoute('GET /api/models', { summary: 'List the models' }, (backend) => requireAgent(backend).models()),
  defineRoute(
    'POST /api/route',
    { summary: 'Explain which model a request would get', body: routeRequestSchema },
    (backend, { body }) => requireAgent(backend).route(body),
  ),
  defineRoute('GET /api/pipelines', { summary: 'List the pipelines' }, ({ host }) => host.contributions().pipelines),
  defineRoute('GET /api/roles', { summary: 'List the hired roles, and the templates' }, (backend) =>
    requireAgent(backend).roles.list(),
  ),
  defineRoute('POST /api/roles/:id/hire', { summary: 'Hire a role from its template' }, (backend, { params }) =>
    requireAgent(backend).roles.hire(params.id),
  ),
  defineRoute('POST /api/roles/:id/dismiss', { summary: 'Dismiss a role' }, (backend, { params }) =>
    requireAgent(backend).roles.dismiss(params.id),
  ),
  defineRoute(
    'POST /api/roles/:id/grant',
    { summary: 'Grant tools to a role', body: tools },
    (backend, { params, body }) => requireAgent(backend).roles.grant(params.id, body.tools),
  ),
  defineRoute(
    'POST /api/roles/:id/revoke',
    { summary: 'Revoke tools from a role', body: tools },
    (backend, { params, body }) => requireAgent(backend).roles.revoke(params.id, body.tools),
  ),
];
