import type { Agent } from '@dev3d/agent';
import type { PluginHost } from '@dev3d/host';
import type { Panels } from '@dev3d/host/panels';
import type * as z from 'zod';
import type { Identity } from '../access/identity.js';
import type { UserView } from '../access/user-view.js';
import { ServerError } from './errors.js';
import type { EventHub } from './event-hub.js';
import type { LogBook } from './log-book.js';
import type { Metrics } from './metrics.js';
import type { PrometheusRegistry } from './prometheus.js';
import type { ApiResponses, Health } from './response-types.js';
import type { UserRuns } from './user-runs.js';

/** What the routes of one API share. */
export interface Backend {
  host: PluginHost;
  agent: Agent | undefined;
  logs: LogBook;
  metrics: Metrics;
  loadPrometheus: () => Promise<PrometheusRegistry>;
  /** The operators' streams. */
  events: EventHub;
  userEvents: EventHub;
  userRuns: UserRuns;
  userView: UserView;
  panels: Panels;
  installAllowed: boolean;
  basePath: string;
  getPublicUrl: (request: Request) => string;
  oauthRedirectUrl: string | undefined;
  status: Health['status'];
  routes: Route[];
}

type PathParameters<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | PathParameters<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

interface Input<Param extends string, Body, Query> {
  params: Record<Param, string>;
  body: Body;
  query: Query;
  request: Request;
  identity: Identity;
  /** The sender's name in the audit log. */
  actor: string;
}

/** `public` needs no credentials, and `user` admits operators too. */
export type Access = 'public' | 'user' | 'operator';

interface RouteSpec<Body, Query> {
  summary: string;
  /** Validates the body, and describes it in the OpenAPI document. */
  body?: z.ZodType<Body>;
  query?: z.ZodType<Query> & z.ZodObject;
  /** Default: 1. */
  bodyMegabytes?: number;
  /** Who may use it. A `user` route must limit a user to their own data. Default: `operator`. */
  access?: Access;
  /** Accepts any Host and Origin, because a load balancer or a scraper addresses a replica by its IP address. */
  isProbe?: true;
  /** Does not wait for the plugins to load: it needs none, or waits only for those that it needs. */
  skipsLoadWait?: true;
  /** Numbers in the body keep all their digits, as `parseExactJson` returns them. */
  exactNumbers?: true;
  /** Installs code, so it requires `allowInstall`. */
  installs?: true;
}

export interface Route extends RouteSpec<unknown, unknown> {
  access: Access;
  method: string;
  path: string;
  handler: (backend: Backend, input: Input<string, unknown, unknown>) => unknown;
}

type RouteResponse<Key extends keyof ApiResponses> = ApiResponses[Key] | Response;

/** Declares a route. Its handler must return `ApiResponses[Key]` or a `Response`. */
export function defineRoute<Key extends keyof ApiResponses, Body, Query>(
  key: Key,
  spec: RouteSpec<Body, Query>,
  handler: (
    backend: Backend,
    input: Input<PathParameters<Key>, Body, Query>,
  ) => RouteResponse<Key> | Promise<RouteResponse<Key>>,
): Route {
  const [method, path] = key.split(' ') as [string, string];
  return { ...spec, access: spec.access ?? 'operator', method, path, handler: handler as Route['handler'] };
}

export function requireAgent({ agent }: Backend): Agent {
  if (agent) return agent;
  throw new ServerError('no-agent', 'This server has no agent. Pass one: createApi({ host, agent }).');
}

export const OK_RESPONSE = { ok: true } as const;
