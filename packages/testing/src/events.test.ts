import { EVENT_TYPES } from '@dev3d/core/internal';
import { expect, it } from 'vitest';
import { buildEvent } from './events.js';

it.each(EVENT_TYPES)('builds a %s event that survives JSON', (type) => {
  const event = buildEvent(type);
  expect(JSON.parse(JSON.stringify(event))).toStrictEqual({ ...event, type, at: expect.any(Number) });
  expect(Object.keys(event).length).toBeGreaterThan(2);
});

it('overrides at any depth, and replaces an array entirely', () => {
  const { run, at } = buildEvent('run.updated', { at: 7, run: { budget: { limitUsd: 5 }, stages: [] } });
  expect({ at, run }).toMatchObject({ at: 7, run: { id: 'run-1', budget: { limitUsd: 5, spentUsd: 0 }, stages: [] } });
});

it('returns a new copy on each call', () => {
  buildEvent('run.created').run.tags.push('changed');
  expect(buildEvent('run.created').run.tags).toEqual([]);
});

it('rejects an unknown event type', () => {
  expect(() => buildEvent('run.craeted')).toThrow('Did you mean "run.created"?');
});
