import * as z from 'zod';
import { defineRoute } from '../route.js';

const limitChangesSchema = z.strictObject({
  // The host validates each name and range.
  values: z.record(z.string(), z.number().nullable()).describe('By name. Null deletes the stored value.'),
});

export const LIMIT_ROUTES = [
  defineRoute('GET /api/limits', { summary: "List the host's limits" }, ({ host }) => host.listLimits()),
  defineRoute(
    'PATCH /api/limits',
    { summary: "Change the host's limits", body: limitChangesSchema },
    ({ host }, { body, actor }) => host.setLimits(body.values, { actor }),
  ),
  defineRoute('GET /api/plugins/:id/limits', { summary: "List a plugin's limits" }, ({ host }, { params }) =>
    host.listLimits({ pluginId: params.id }),
  ),
  defineRoute(
    'PATCH /api/plugins/:id/limits',
    { summary: "Change a plugin's limits", body: limitChangesSchema },
    ({ host }, { params, body, actor }) => host.setLimits(body.values, { pluginId: params.id, actor }),
  ),
];
