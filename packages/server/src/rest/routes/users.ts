import type { PluginRecord, SettingValue } from '@dev3d/core';
import { isUserScoped } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import * as z from 'zod';
import { resolveUserId, type Identity } from '../../access/identity.js';
import { selectUserProblems } from '../../access/user-view.js';
import { ServerError } from '../errors.js';
import type { UserPlugin } from '../response-types.js';
import { OK_RESPONSE, defineRoute } from '../route.js';
import { toPluginDetails } from '../serializers.js';
import { settingChangesSchema } from './plugins.js';

export const userQuery = z.strictObject({
  userId: z.string().optional().describe('For an operator: the user to act for.'),
});
const scopeSchema = z
  .strictObject({ secrets: z.array(z.string()), settings: z.array(z.string()), process: z.boolean() })
  .partial();
const USER_ROUTE = { access: 'user', query: userQuery } as const;

const auditQuery = z.strictObject({
  pluginId: z.string().optional(),
  userId: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(1000).optional(),
  cursor: z.string().optional().describe('The nextCursor of the previous page.'),
});

/** A plugin whose id is a path has no usable manifest, or repeats another plugin's id. */
const isVisibleToUsers = ({ id, manifest, enabled, awaitsApproval }: PluginRecord): boolean =>
  enabled && !awaitsApproval && id === manifest.id;

/** A user's record also has the operator's settings, grants and paths, so the fields are selected one by one. */
function toUserPlugin({ id, manifest, status, settings, secrets, problems }: PluginRecord): UserPlugin {
  return {
    id,
    name: manifest.name,
    description: manifest.description,
    available: status === 'loaded',
    settings: manifest.settings
      .filter(isUserScoped)
      .map((field) => ({ ...field, value: settings[field.key] ?? field.default })),
    secrets: secrets.filter(isUserScoped),
    problems: selectUserProblems(problems),
  };
}

function requireUserId(identity: Identity, query: z.infer<typeof userQuery>): string {
  const userId = resolveUserId(identity, query.userId);
  if (userId !== undefined) return userId;
  const message = 'The token belongs to no user. Name one in the query.';
  throw new ServerError('invalid-request', `userId: ${message}`, [{ field: 'userId', message }]);
}

interface UserPluginInput {
  params: { id: string };
  query: z.infer<typeof userQuery>;
  identity: Identity;
}

/** Returns the user whose values for the plugin `params.id` the request reads or changes. */
export function resolvePluginUser(host: PluginHost, { params, query, identity }: UserPluginInput): string {
  const userId = requireUserId(identity, query);
  if (identity.operator || host.records().some((record) => record.id === params.id && isVisibleToUsers(record)))
    return userId;
  throw new ServerError('unknown-plugin', 'No plugin with that id is available.');
}

export const USER_ROUTES = [
  defineRoute(
    'GET /api/user',
    { summary: 'Get the sender of the request', access: 'user', skipsLoadWait: true },
    (_backend, { identity: { userId = null, operator } }) => ({ userId, operator }),
  ),
  defineRoute(
    'GET /api/user/plugins',
    { summary: "List the plugins, with a user's own settings and connections", ...USER_ROUTE },
    async ({ host }, { query, identity }) => {
      const userId = requireUserId(identity, query);
      const visibleRecords = host.records().filter(isVisibleToUsers);
      return (await Promise.all(visibleRecords.map(({ id }) => host.getUserRecord(id, userId)))).map(toUserPlugin);
    },
  ),
  defineRoute(
    'GET /api/user/plugins/:id',
    { summary: "Get a user's own settings and connections for a plugin", ...USER_ROUTE },
    ({ host }, input) => host.getUserRecord(input.params.id, resolvePluginUser(host, input)).then(toUserPlugin),
  ),
  defineRoute(
    'PATCH /api/user/plugins/:id/settings',
    { summary: "Change a user's own settings", body: settingChangesSchema, ...USER_ROUTE },
    ({ host }, input) => {
      const { params, body, actor } = input;
      const values = body.values as Record<string, SettingValue | null>;
      return host.configure(params.id, values, { userId: resolvePluginUser(host, input), actor }).then(toUserPlugin);
    },
  ),
  defineRoute(
    'PUT /api/user/plugins/:id/secrets/:key',
    { summary: "Store a user's own secret", body: z.strictObject({ value: z.string() }), ...USER_ROUTE },
    ({ host }, input) => {
      const { params, body, actor } = input;
      const userId = resolvePluginUser(host, input);
      return host.setSecret(params.id, params.key, body.value, { userId, actor }).then(toUserPlugin);
    },
  ),
  defineRoute(
    'DELETE /api/user/plugins/:id/secrets/:key',
    { summary: "Remove a user's own secret, which disconnects the account", ...USER_ROUTE },
    ({ host }, input) => {
      const { params, actor } = input;
      const userId = resolvePluginUser(host, input);
      return host.removeSecret(params.id, params.key, { userId, actor }).then(toUserPlugin);
    },
  ),
  defineRoute(
    'PATCH /api/plugins/:id/scope',
    { summary: "Choose which of a plugin's secrets, settings and processes are per user", body: scopeSchema },
    ({ host }, { params, body, actor }) => host.setUserScope(params.id, body, { actor }).then(toPluginDetails),
  ),
  defineRoute(
    'DELETE /api/users/:userId',
    { summary: "Delete all of a user's data" },
    async ({ host }, { params, actor }) => {
      await host.deleteUser(params.userId, { actor });
      return OK_RESPONSE;
    },
  ),
  defineRoute(
    'GET /api/audit',
    { summary: 'List the audit entries, newest first', query: auditQuery },
    ({ host }, { query }) => host.listAuditEntries(query),
  ),
];
