import { hash } from 'node:crypto';
import { parse as parseCookies, serialize as serializeCookie } from 'hono/utils/cookie';
import * as z from 'zod';
import { resolveUserFilter } from '../../access/identity.js';
import { ServerError } from '../errors.js';
import { createJsonResponse, PRIVATE_HEADERS } from '../responses.js';
import { OK_RESPONSE, defineRoute, type Backend } from '../route.js';
import { resolvePluginUser, userQuery } from './users.js';

const CALLBACK_PATH = '/api/oauth/callback';

const clientSchema = z.strictObject({ clientId: z.string(), clientSecret: z.string().optional() });
const completionSchema = z.strictObject({
  callbackUrl: z.string().describe('The URL that the browser was redirected to, with its query.'),
});

/** Over HTTPS, the prefix keeps a sibling subdomain from setting the cookie. */
function getCookieName(urlWithState: string, publicUrl: string): string {
  const digest = hash('sha256', new URL(urlWithState).searchParams.getAll('state').join(' '), 'base64url');
  return `${publicUrl.startsWith('https:') ? '__Host-' : ''}dev3d-oauth-${digest}`;
}

function formatCookie(name: string, maxAgeSeconds: number): string {
  const secure = name.startsWith('__Host-');
  return serializeCookie(name, '1', { path: '/', httpOnly: true, sameSite: 'Lax', secure, maxAge: maxAgeSeconds });
}

interface StartRequest {
  pluginId: string;
  key: string;
  userId?: string;
  actor: string;
  request: Request;
}

/**
 * The callback has no credentials, so a cookie binds it to the browser that started. Otherwise a user could send the
 * URL to someone else, and receive that person's account.
 */
async function startAuthorization(
  { host, getPublicUrl, oauthRedirectUrl }: Backend,
  { pluginId, key, userId, actor, request }: StartRequest,
): Promise<Response> {
  const publicUrl = getPublicUrl(request);
  const redirectUrl = oauthRedirectUrl ?? publicUrl + CALLBACK_PATH;
  const started = await host.startAuthorization(pluginId, key, { userId, redirectUrl, actor });
  const maxAgeSeconds = Math.ceil((started.expiresAt - Date.now()) / 1000);
  const cookie = formatCookie(getCookieName(started.url, publicUrl), maxAgeSeconds);
  return createJsonResponse(started, 200, { 'set-cookie': cookie });
}

export const OAUTH_ROUTES = [
  defineRoute(
    'POST /api/user/plugins/:id/secrets/:key/authorize',
    { summary: "Start connecting a user's own account with OAuth", access: 'user', query: userQuery },
    (backend, input) => {
      const { params, actor, request } = input;
      const userId = resolvePluginUser(backend.host, input);
      return startAuthorization(backend, { pluginId: params.id, key: params.key, userId, actor, request });
    },
  ),
  defineRoute(
    'POST /api/plugins/:id/secrets/:key/authorize',
    { summary: "Start connecting the operator's account with OAuth" },
    (backend, { params, actor, request }) =>
      startAuthorization(backend, { pluginId: params.id, key: params.key, actor, request }),
  ),
  defineRoute(
    `GET ${CALLBACK_PATH}`,
    { summary: 'Complete an authorization, in the browser that started it', access: 'public' },
    async ({ host, getPublicUrl }, { request }) => {
      const cookieName = getCookieName(request.url, getPublicUrl(request));
      if (!Object.hasOwn(parseCookies(request.headers.get('cookie') ?? ''), cookieName))
        throw new ServerError(
          'forbidden',
          'This browser did not start the authorization, or it has expired. Start again.',
        );
      const { pluginId } = await host.completeAuthorization(request.url);
      const headers = { ...PRIVATE_HEADERS, 'content-type': 'text/plain', 'set-cookie': formatCookie(cookieName, 0) };
      return new Response(`${pluginId} is connected. You can close this page.\n`, { headers });
    },
  ),
  defineRoute(
    'POST /api/oauth/complete',
    {
      summary: 'Complete an authorization, as the user who started it',
      access: 'user',
      body: completionSchema,
      query: userQuery,
    },
    ({ host }, { body, query, identity, actor }) =>
      host.completeAuthorization(body.callbackUrl, { ...resolveUserFilter(identity, query.userId), actor }),
  ),
  defineRoute(
    'PUT /api/plugins/:id/secrets/:key/client',
    { summary: 'Store the OAuth client for a secret', body: clientSchema },
    ({ host }, { params, body, actor }) =>
      host.setOAuthClient(params.id, params.key, body, { actor }).then(() => OK_RESPONSE),
  ),
  defineRoute(
    'DELETE /api/plugins/:id/secrets/:key/client',
    { summary: 'Remove the OAuth client for a secret' },
    ({ host }, { params, actor }) =>
      host.setOAuthClient(params.id, params.key, null, { actor }).then(() => OK_RESPONSE),
  ),
];
