import { expect, it, vi } from 'vitest';
import { OPERATOR } from '../access/identity.js';
import { MAX_BACKLOG_CHARACTERS, EventHub } from './event-hub.js';

it('bounds the backlog of a stalled subscriber, and sends it a resync event', async () => {
  const hub = new EventHub(() => () => {});
  const reader = hub.open(OPERATOR).getReader();
  for (let index = 0; index < 20_000; index++) hub.publish({ type: 'error', message: `${'x'.repeat(1000)} ${index}` });
  const text = Buffer.from((await reader.read()).value).toString();
  expect(text.length).toBeLessThan(MAX_BACKLOG_CHARACTERS + 2000);
  expect(text).toMatch(/^data: .*"reason":"overflow"/);
  expect(text).toMatch(/ 19999"}\n\n$/);
  hub.close();
  expect(await reader.read()).toMatchObject({ done: true });
});

it('stops the producers when the last subscriber disconnects', async () => {
  const stop = vi.fn();
  const hub = new EventHub(() => stop);
  const [one, other] = [hub.open(OPERATOR), hub.open(OPERATOR)];
  await one.cancel();
  expect(stop).not.toHaveBeenCalled();
  await other.cancel();
  expect(stop).toHaveBeenCalledOnce();
});
