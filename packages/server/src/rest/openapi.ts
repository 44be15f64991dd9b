import { OpenApiGeneratorV31, OpenAPIRegistry, type RouteConfig } from '@asteasolutions/zod-to-openapi';
import { HOST_VERSION } from '@dev3d/core/internal';
import * as z from 'zod';
import generated from './responses.schema.json' with { type: 'json' };
import type { Route } from './route.js';

const PATH_PARAMETER = /:(\w+)/g;

const CONTENT_TYPE_BY_PATH: Partial<Record<string, string>> = {
  '/api/events': 'text/event-stream',
  '/api/oauth/callback': 'text/plain',
  '/api/metrics/prometheus': 'text/plain',
};

const RESPONSE_SCHEMAS: Partial<Record<string, object>> = generated.responses;

function toOperation({ method, path, summary, body, query, access, installs }: Route): RouteConfig {
  const names = [...path.matchAll(PATH_PARAMETER)].map(([, name = '']) => name);
  const operationPath = path.replace('/api', '').replace(PATH_PARAMETER, 'by/$1');
  const type = CONTENT_TYPE_BY_PATH[path] ?? 'application/json';
  return {
    method: method.toLowerCase() as RouteConfig['method'],
    path: path.replace(PATH_PARAMETER, '{$1}'),
    operationId: method.toLowerCase() + operationPath.replace(/\W(\w)/g, (_, letter: string) => letter.toUpperCase()),
    summary,
    description: installs && 'Needs a server started with DEV3D_ALLOW_PLUGIN_INSTALL=true.',
    'x-access': access,
    tags: path.split('/').slice(2, 3),
    security: access === 'public' ? [] : undefined,
    request: {
      params: z.object(Object.fromEntries(names.map((name) => [name, z.string()]))),
      query,
      body: body && { required: !body.safeParse({}).success, content: { 'application/json': { schema: body } } },
    },
    responses: {
      200: {
        description: `In @dev3d/server, the type ApiResponses['${method} ${path}'].`,
        content: { [type]: { schema: RESPONSE_SCHEMAS[`${method} ${path}`] ?? {} } },
      },
      default: {
        description: 'An error.',
        content: { 'application/json': { schema: { $ref: '#/components/schemas/Error' } } },
      },
    },
  };
}

export function createOpenApiDocument(routes: Route[], basePath: string): object {
  const registry = new OpenAPIRegistry();
  registry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  for (const [name, schema] of Object.entries<object>(generated.components))
    registry.registerComponent('schemas', name, schema);
  for (const route of routes) registry.registerPath(toOperation(route));
  return new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: '3.1.0',
    info: { title: 'dev3d', version: HOST_VERSION },
    // Relative to the document, so that it stays correct behind a proxy that strips a path prefix.
    servers: [{ url: basePath || '..' }],
    security: [{ token: [] }],
  });
}
