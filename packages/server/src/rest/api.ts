import type { IncomingMessage, ServerResponse } from 'node:http';
import { MB } from '@dev3d/utils/bytes';
import { getErrorCode } from '@dev3d/utils/errors';
import { getRequestListener } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { getPath } from 'hono/utils/url';
import { getActor, type Identity } from '../access/identity.js';
import { createResourceMetadata, RESOURCE_METADATA_PATH } from '../access/protected-resource.js';
import { UserQuota } from '../access/user-quota.js';
import { createConsoleApp } from '../console-files.js';
import type { EndpointRouter } from '../mcp/endpoint-router.js';
import { createApiAuthenticator, getChallengeHeaders } from './authentication.js';
import {
  isClientError,
  isPublicError,
  createJsonResponse,
  createErrorResponse,
  createUserErrorResponse,
} from './responses.js';
import { createBackend } from './backend.js';
import { ServerError } from './errors.js';
import { createOriginCheck } from './guard.js';
import { parseInput, readBody } from './input.js';
import type { Backend, Route } from './route.js';
import type { ApiOptions } from './api-options.js';

const MAX_REQUESTS_PER_USER = 64;
/** The sender on a public route. No user has an empty id, so it selects no data. */
const ANONYMOUS: Identity = { operator: false, userId: '' };

export interface Api extends AsyncDisposable {
  /** For Hono, Next.js and other frameworks that use `Request` and `Response`. */
  fetch: (request: Request) => Promise<Response>;
  /** For `node:http` and Express. */
  listener: (request: IncomingMessage, response: ServerResponse) => void;
  /** Loads the plugins. The first request does this too. */
  load: () => Promise<void>;
  /** Ends the event streams and MCP sessions, and rejects further requests. The host and the agent stay open. */
  close: () => Promise<void>;
}

async function handleRoute(route: Route, backend: Backend, { req }: Context, identity: Identity): Promise<Response> {
  if (route.installs && !backend.installAllowed) {
    const hint = backend.host.readOnly ? 'The host is read-only.' : 'Start it with DEV3D_ALLOW_PLUGIN_INSTALL=true.';
    throw new ServerError('install-not-allowed', `This server does not install plugins. ${hint}`);
  }
  const query = route.query && parseInput(route.query, req.query());
  const body =
    route.body && parseInput(route.body, await readBody(req.raw, (route.bodyMegabytes ?? 1) * MB, route.exactNumbers));
  if (!route.skipsLoadWait && backend.status !== 'ready') await backend.host.load({ waitFor: 'fast' });
  const result = await route.handler(backend, {
    params: req.param(),
    body,
    query,
    request: req.raw,
    identity,
    actor: getActor(identity),
  });
  return result instanceof Response ? result : createJsonResponse(result);
}

function createNoRouteResponse(app: Hono, routes: Route[], { req: { method, path } }: Context): Response {
  const allowedMethods = [...new Set(routes.map((route) => route.method))].filter((other) =>
    app.router.match(other, path)[0].some(([[, matched]]) => matched.method === other && !matched.path.includes('*')),
  );
  if (allowedMethods.length === 0)
    return createErrorResponse(
      new ServerError('unknown-route', `There is no route ${path}. /api/openapi.json lists them.`),
    );
  const allow = allowedMethods.join(', ');
  return createErrorResponse(new ServerError('wrong-method', `${path} accepts ${allow}; received ${method}.`), {
    allow,
  });
}

/**
 * The REST API, the event stream, MCP at `/mcp` and the console, for a server of your own.
 *
 * @example
 * const api = createApi({ host, token, basePath: '/plugins', origins: ['https://admin.example.com'] });
 * app.all('/plugins/*', (context) => api.fetch(context.req.raw));
 */
export function createApi(options: ApiOptions): Api {
  const checkOrigin = createOriginCheck([
    ...(options.origins ?? []),
    ...(options.publicUrl ? [options.publicUrl] : []),
  ]);
  const identify = createApiAuthenticator(options);
  const requestQuota = new UserQuota(MAX_REQUESTS_PER_USER, 'too-many-requests', 'requests in flight');
  const { backend, disconnect } = createBackend(options);
  const { host, logs, events, userEvents, userView, basePath, getPublicUrl, routes } = backend;
  let loading: Promise<void> | undefined;
  let mcp: Promise<EndpointRouter> | undefined;

  function load(): Promise<void> {
    if (loading) return loading;
    const finishStartup = (status: 'ready' | 'failed'): void => {
      // The next request loads again, because the store may be back by then.
      if (status === 'failed') loading = undefined;
      if (backend.status === status) return;
      if (backend.status !== 'stopping') backend.status = status;
      for (const hub of [events, userEvents]) hub.publish({ type: 'resync', reason: 'loaded' });
    };
    const ready = host.load({ waitFor: 'fast' }).then(
      () => finishStartup('ready'),
      () => finishStartup('failed'),
    );
    loading = Promise.all([host.load(), ready]).then(() => undefined);
    loading.catch(() => undefined);
    return loading;
  }

  function toErrorResponse(thrown: Error, request: Request, identity: Identity): Response {
    const error = isClientError(thrown) ? thrown : new ServerError('internal', `The request failed: ${thrown.message}`);
    if (error !== thrown || !(identity.operator || isPublicError(error)))
      logs.add({ level: 'error', scope: 'host', message: `a request failed: ${thrown.stack ?? ''}`, at: Date.now() });
    if (identity.operator) return createErrorResponse(error);
    return createUserErrorResponse(
      error,
      userView,
      getChallengeHeaders(options, getErrorCode(error), request, getPublicUrl),
    );
  }

  /** Every request passes through here. A plain function instead of middleware avoids Hono's promise chain. */
  async function handleRequest(
    { req: { raw: request } }: Context,
    { access, isProbe }: Pick<Route, 'access' | 'isProbe'>,
    handle: (identity: Identity, releaseQuota?: () => void) => Response | Promise<Response>,
  ): Promise<Response> {
    let identity = ANONYMOUS;
    let releaseQuota: (() => void) | undefined;
    try {
      if (!isProbe) checkOrigin(request);
      if (access !== 'public') {
        identity = await identify(request);
        if (backend.status === 'stopping') throw new ServerError('stopping', 'The server is stopping.');
        if (access === 'operator' && !identity.operator)
          throw new ServerError('forbidden', 'Only an operator can use this route.');
        if (!identity.operator) releaseQuota = requestQuota.acquire(identity.userId);
      }
      void load();
      return await handle(identity, releaseQuota);
    } catch (error) {
      return toErrorResponse(error instanceof Error ? error : new Error(String(error)), request, identity);
    } finally {
      releaseQuota?.();
    }
  }

  const app = new Hono({
    getPath(request) {
      const path = getPath(request);
      return path.startsWith(`${basePath}/`) ? path.slice(basePath.length) : path;
    },
  });
  for (const route of routes) {
    app.on(route.method, route.path, (context) =>
      handleRequest(context, route, (identity) => handleRoute(route, backend, context, identity)),
    );
  }
  app.on(['GET', 'POST', 'DELETE'], '/mcp', (context) =>
    handleRequest(context, { access: 'user' }, async (identity, releaseQuota) => {
      mcp ??= import('../mcp/endpoint-router.js').then(({ EndpointRouter }) => new EndpointRouter(host, options));
      // MCP has its own limit, which admits a cancellation while the user's calls are at that limit.
      return (await mcp).handleRequest(context.req.raw, identity, releaseQuota);
    }),
  );
  const { oidc } = options;
  if (oidc) {
    app.get(RESOURCE_METADATA_PATH, (context) =>
      handleRequest(context, { access: 'public' }, () =>
        createJsonResponse(createResourceMetadata(oidc, getPublicUrl(context.req.raw))),
      ),
    );
  }
  app.on('GET', ['/', '/assets/*'], (context, next) =>
    handleRequest(context, { access: 'public' }, () => next().then(() => context.res)),
  );
  // The console's URLs are relative, so it requires the trailing slash.
  if (basePath !== '') app.get(basePath, (context) => context.redirect(`${basePath}/`));
  app.route('/', createConsoleApp());
  app.notFound((context) =>
    handleRequest(context, { access: 'user' }, () => createNoRouteResponse(app, routes, context)),
  );
  app.onError((error, { req }) => toErrorResponse(error, req.raw, ANONYMOUS));

  const fetch = async (request: Request): Promise<Response> => app.fetch(request);
  const handle = getRequestListener(fetch, { overrideGlobalObjects: false });
  async function close(): Promise<void> {
    backend.status = 'stopping';
    disconnect();
    await (await mcp)?.close();
  }
  return {
    fetch,
    listener: (request, response) => void handle(request, response),
    load,
    close,
    [Symbol.asyncDispose]: close,
  };
}
