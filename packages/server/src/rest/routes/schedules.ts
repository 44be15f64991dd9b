import * as z from 'zod';
import { defineRoute } from '../route.js';

export const SCHEDULE_ROUTES = [
  defineRoute(
    'GET /api/schedules',
    {
      summary: 'List the schedules, with their last and next run',
      query: z.strictObject({ pluginId: z.string().optional() }),
    },
    ({ host }, { query }) => host.listSchedules(query),
  ),
  defineRoute(
    'POST /api/plugins/:id/schedules/:name/run',
    { summary: 'Run a schedule now, and wait for its end' },
    ({ host }, { params }) => host.runSchedule(params.id, params.name),
  ),
];
