import { z } from 'zod';
import { defineTool, type EventType, type PluginApi, type PluginEvent, type Run } from '@dev3d/core';
import { type EVENT_TYPES } from '@dev3d/core/internal';

declare module '../src/events.js' {
  interface EventPayloads {
    'ticket.closed': { ticketId: string };
  }
}

type IsSameType<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** Compiles only when the two types are identical, so that `any` cannot pass. */
declare function assertSameType<A, B>(...proof: IsSameType<A, B> extends true ? [] : [never]): void;
declare const api: PluginApi;

const successResult = { ok: true, content: '' };
const toolInfo = { name: 'find', description: 'Finds notes.' };

assertSameType<(typeof EVENT_TYPES)['length'], 27>();
assertSameType<Exclude<EventType, (typeof EVENT_TYPES)[number]>, 'ticket.closed'>();

api.on('run.created', (event) => {
  assertSameType<typeof event.run, Run>();
  // @ts-expect-error: another event's payload
  return event.turn;
});
api.on('ticket.closed', (event) => event.ticketId.toUpperCase());
// @ts-expect-error: no such event
api.on('run.started', () => undefined);

export const getSpentUsd = (event: PluginEvent): number => (event.type === 'budget.updated' ? event.spentUsd : 0);

api.registerTool({
  ...toolInfo,
  parameters: {
    type: 'object',
    properties: {
      query: { type: 'string' },
      limit: { type: ['integer', 'null'] },
      order: { enum: ['new', 'old'] },
      tags: { type: 'array', items: { type: 'string' } },
    },
    required: ['query', 'tags'],
  },
  run(args) {
    assertSameType<typeof args, { query: string; tags: string[]; limit?: number | null; order?: 'new' | 'old' }>();
    // @ts-expect-error: not in the schema
    return { ok: true, content: args.title };
  },
});

api.registerTool(
  defineTool({
    ...toolInfo,
    parameters: z.object({ query: z.string(), limit: z.number().default(10) }),
    run(args) {
      assertSameType<typeof args, { query: string; limit: number }>();
      // @ts-expect-error: not in the schema
      return { ok: true, content: args.title };
    },
  }),
);

// @ts-expect-error: a result needs content
api.registerTool({ ...toolInfo, parameters: {}, run: () => ({ ok: true }) });
// @ts-expect-error: no such effect
api.registerTool({ ...toolInfo, parameters: {}, effect: 'delete', run: () => successResult });
// @ts-expect-error: no such level
api.log('verbose', 'hello');
// @ts-expect-error: settings belong to the operator
api.settings.limit = 1;
