import { setTimeout } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { MessagePoller } from './message-poller.js';

const countImmediates = () => process.getActiveResourcesInfo().filter((type) => type === 'Immediate').length;

/** Runs one exchange for each response time, on a manual clock. Returns the indexes of those that polled. */
async function findPolledExchanges(responseMicroseconds) {
  let seconds = 1;
  const uptime = vi.spyOn(process, 'uptime').mockImplementation(() => seconds);
  onTestFinished(() => uptime.mockRestore());
  const poller = new MessagePoller();
  const indexes = [];
  for (const [index, microseconds] of responseMicroseconds.entries()) {
    const immediatesBefore = countImmediates();
    poller.expectMessage();
    if (countImmediates() > immediatesBefore) indexes.push(index);
    seconds += microseconds / 1e6;
    poller.recordMessage();
    await new Promise(setImmediate);
  }
  return indexes;
}

it('polls for every message while responses arrive within the window', async () => {
  expect(await findPolledExchanges([20, 90, 20, 20])).toEqual([0, 1, 2, 3]);
});

it('backs off exponentially while responses are slow, down to one poll in 64', async () => {
  expect(await findPolledExchanges(Array(200).fill(500))).toEqual([0, 2, 6, 14, 30, 62, 126, 190]);
});

it('resumes polling when responses become fast again', async () => {
  expect(await findPolledExchanges([500, 500, 500, 20, 20, 20, 20, 20, 20])).toEqual([0, 2, 6, 7, 8]);
});

it('lets the event loop sleep when no message arrives', async () => {
  const immediatesBefore = countImmediates();
  new MessagePoller().expectMessage();
  expect(countImmediates()).toBe(immediatesBefore + 1);
  await setTimeout(1);
  await expect.poll(countImmediates).toBe(immediatesBefore);
});
