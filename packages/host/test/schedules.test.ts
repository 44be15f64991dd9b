import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createHostFixture, createToolPlugin, startHost } from './fixture.js';

const ID = 'acme.jobs';
const HOUR_MS = 3_600_000;

/** Each run appends its start and end to a file that all hosts share. */
const createJobsPlugin = (timing, body = '', manifest = {}) =>
  createToolPlugin(
    ID,
    {},
    {
      ...manifest,
      activation: 'onDemand',
      top: `import { appendFileSync } from 'node:fs';`,
      setup: `api.schedules.register({ name: 'sync', ...${JSON.stringify(timing)}, async run(ctx) {
        appendFileSync(api.dataDir + '/log', '(');
        ${body}
        appendFileSync(api.dataDir + '/log', ')');
      } });`,
    },
  );

function readLog(fixture) {
  const file = fixture.path(`home/data/${ID}/log`);
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

it('wakes a stopped plugin, and runs each time once across hosts, without overlap', async () => {
  const sleepInPlugin = 'await new Promise((resolve) => setTimeout(resolve, 450));';
  const fixture = createHostFixture({ jobs: createJobsPlugin({ intervalMs: 200 }, sleepInPlugin) });
  const hosts = [await fixture.host(), await fixture.host(), await fixture.host()];
  await expect.poll(() => readLog(fixture).length).toBeGreaterThanOrEqual(6);
  await Promise.all(hosts.map((host) => host.close()));
  expect(readLog(fixture)).toMatch(/^(\(\))+\(?$/);
});

it('runs once for any number of missed times, and keeps the grid of its interval', async () => {
  const fixture = createHostFixture({ jobs: createJobsPlugin({ intervalMs: HOUR_MS }) });
  const first = await fixture.host();
  await expect.poll(() => first.store.keys('schedules')).toHaveLength(1);
  const [{ key, value }] = await first.store.list('schedules');
  await first.close();
  expect(readLog(fixture)).toBe('');
  await first.store.update('schedules', key, () => ({ ...value, nextRunAt: value.nextRunAt - 10 * HOUR_MS }));

  const hosts = await Promise.all([fixture.host(), fixture.host()]);
  await expect
    .poll(() => hosts[0].listSchedules())
    .toMatchObject([{ pluginId: ID, name: 'sync', lastRun: { status: 'ok' }, nextRunAt: value.nextRunAt }]);
  await Promise.all(hosts.map((host) => host.close()));
  expect(readLog(fixture)).toBe('()');
});

it('runs one on request, records its failure, and rejects a concurrent or unknown one', async () => {
  const failAfterDelay = `await new Promise((resolve) => setTimeout(resolve, 300)); throw new Error('no route');`;
  const jobs = createJobsPlugin({ cron: '30 4 1 1 *', timezone: 'Asia/Tokyo' }, failAfterDelay);
  const { fixture, host } = await startHost({ jobs }, { start: 'lazy', schedules: false });
  const run = host.runSchedule(ID, 'sync');
  await expect.poll(() => readLog(fixture)).toBe('(');
  await expect(host.runSchedule(ID, 'sync')).rejects.toMatchObject({ code: 'schedule-running' });
  expect(await run).toMatchObject({ status: 'failed', error: expect.stringContaining('no route') });
  const [{ lastRun, nextRunAt }] = await host.listSchedules({ pluginId: ID });
  expect(lastRun).toEqual(await run);
  expect(new Date(nextRunAt).toISOString()).toMatch(/-12-31T19:30:00/);
  await expect(host.runSchedule(ID, 'synk')).rejects.toMatchObject({ code: 'unknown-schedule' });
});

it.each([
  [{}, 'either "cron" or "intervalMs"'],
  [{ cron: '* * * * *', intervalMs: 1000 }, 'either "cron" or "intervalMs"'],
  [{ intervalMs: 0 }, 'intervalMs'],
  [{ cron: '61 * * * *' }, '61'],
  [{ cron: '0 0 31 2 *' }, 'matches no time'],
  [{ cron: '@daily', timezone: 'Mars/Olympus' }, 'Mars/Olympus'],
])('fails the activation for the timing %j', async (timing, cause) => {
  const { host } = await startHost({ jobs: createJobsPlugin(timing) });
  expect(host.record(ID)).toMatchObject({ status: 'error', error: expect.stringContaining(cause) });
});

it('fails until the operator sets a required user-scoped secret, and names that command', async () => {
  const secrets = [{ key: 'token', label: 'Token', required: true, scope: 'user' }];
  const { host } = await startHost({ jobs: createJobsPlugin({ intervalMs: HOUR_MS }, '', { secrets }) });
  await host.setSecret(ID, 'token', 'value-of-alice', { userId: 'alice' });
  expect(await host.runSchedule(ID, 'sync')).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/needs the operator's value\. Run: dev3d secret set acme\.jobs token$/),
  });
  await host.setSecret(ID, 'token', 'value-of-operator');
  expect(await host.runSchedule(ID, 'sync')).toMatchObject({ status: 'ok' });
});
