import type { PluginGrants, SettingValue } from '@dev3d/core';
import { WORKSPACE_LEVELS } from '@dev3d/core/internal';
import * as z from 'zod';
import { OK_RESPONSE, defineRoute } from '../route.js';
import { toPluginDetails, toPluginSummary } from '../serializers.js';

const names = z.array(z.string());
const grants = z
  .strictObject({
    workspace: z.enum(WORKSPACE_LEVELS),
    read: names,
    write: names,
    network: names,
    env: names,
    spawn: z.boolean(),
    native: z.boolean(),
    sampling: z.boolean(),
    trust: z.boolean(),
  })
  .partial() satisfies z.ZodType<PluginGrants>;

export const settingChangesSchema = z.strictObject({
  // The host validates each value against the plugin's setting fields.
  values: z.record(z.string(), z.unknown()).describe('By key. Null resets a setting to its default.'),
});

const secret = z.strictObject({
  value: z.string(),
  env: z.string().optional().describe('An environment variable of the plugin that the secret also fills.'),
});

export const PLUGIN_ROUTES = [
  defineRoute('GET /api/plugins', { summary: 'List plugin summaries' }, ({ host }) =>
    host.records().map(toPluginSummary),
  ),
  defineRoute('GET /api/plugins/:id', { summary: "Get a plugin's record" }, ({ host }, { params }) =>
    toPluginDetails(host.record(params.id)),
  ),
  defineRoute(
    'GET /api/plugins/:id/logs',
    { summary: "List a plugin's latest log lines" },
    ({ host, logs }, { params }) => logs.getRecent(`plugin:${host.record(params.id).manifest.id}`),
  ),
  defineRoute(
    'GET /api/plugins/:id/metrics',
    { summary: "List call counts and latency of a plugin's tools, minute by minute" },
    ({ host, metrics }, { params }) => metrics.getHistory(host.record(params.id).id),
  ),
  defineRoute(
    'POST /api/plugins/:id/enable',
    { summary: 'Enable a plugin, or retry it' },
    ({ host }, { params, actor }) => host.enable(params.id, { actor }).then(toPluginDetails),
  ),
  defineRoute('POST /api/plugins/:id/disable', { summary: 'Disable a plugin' }, ({ host }, { params, actor }) =>
    host.disable(params.id, { actor }).then(toPluginDetails),
  ),
  defineRoute('POST /api/refresh', { summary: 'Find added and removed plugin directories' }, ({ host }) =>
    host.refresh().then(() => OK_RESPONSE),
  ),
  defineRoute('POST /api/plugins/:id/reload', { summary: 'Reload a plugin from disk' }, ({ host }, { params }) =>
    host.reload(params.id).then(toPluginDetails),
  ),
  defineRoute(
    'PATCH /api/plugins/:id/settings',
    { summary: 'Change settings', body: settingChangesSchema },
    ({ host }, { params, body, actor }) =>
      host.configure(params.id, body.values as Record<string, SettingValue | null>, { actor }).then(toPluginDetails),
  ),
  defineRoute(
    'PUT /api/plugins/:id/secrets/:key',
    { summary: 'Store a secret, which no route returns', body: secret },
    ({ host }, { params, body, actor }) =>
      host.setSecret(params.id, params.key, body.value, { env: body.env, actor }).then(toPluginDetails),
  ),
  defineRoute('DELETE /api/plugins/:id/secrets/:key', { summary: 'Remove a secret' }, ({ host }, { params, actor }) =>
    host.removeSecret(params.id, params.key, { actor }).then(toPluginDetails),
  ),
  defineRoute(
    'POST /api/plugins/:id/grant',
    { summary: 'Grant access', body: grants },
    ({ host }, { params, body, actor }) => host.grant(params.id, body, { actor }).then(toPluginDetails),
  ),
  defineRoute(
    'POST /api/plugins/:id/revoke',
    { summary: 'Revoke access', body: grants },
    ({ host }, { params, body, actor }) => host.revoke(params.id, body, { actor }).then(toPluginDetails),
  ),
];
