import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createHostFixture, createToolPlugin, getToolContent, startHost } from './fixture.js';
import { createServerPlugin } from './mcp-servers.js';

const sleep = (durationMs) => new Promise((resolve) => setTimeout(resolve, durationMs));

/** `work` returns the id of its activation after `args.durationMs`. */
const createWorker = (id, manifest = {}) =>
  createToolPlugin(
    id,
    { work: `await new Promise((resolve) => setTimeout(resolve, args.durationMs ?? 0)); return activationId;` },
    { top: 'const activationId = String(Math.random());', activation: 'onDemand', ...manifest },
  );

const createWorkers = (...names) => Object.fromEntries(names.map((name) => [name, createWorker(`acme.${name}`)]));
const listRunning = (host) => host.records().flatMap(({ id, running }) => (running ? id : []));

it('stops an idle onDemand plugin, starts it again for a call, and keeps a startup plugin running', async () => {
  const plugins = { ...createWorkers('a'), daemon: createWorker('acme.daemon', { activation: 'startup' }) };
  const { host } = await startHost(plugins, { limits: { idleTimeoutMs: 100 } });
  const firstActivation = await getToolContent(host, 'acme_a_work', { durationMs: 400 });
  await expect.poll(() => listRunning(host)).toEqual(['acme.daemon']);
  expect(await getToolContent(host, 'acme_a_work')).not.toBe(firstActivation);
  expect(host.record('acme.a')).toMatchObject({ status: 'loaded', warnings: [] });
});

it('lets an event handler and a pending request finish before the stop', async () => {
  const setup = `
    api.on('acme.slow', async ({ name }) => {
      await new Promise((resolve) => setTimeout(resolve, 900));
      appendFileSync(api.dataDir + '/log', name);
    });
    api.on('acme.ask', () => {
      api.ui.select({ title: 'Continue?', options: [{ value: 'yes', label: 'Yes' }] }).then((answer) => appendFileSync(api.dataDir + '/log', String(answer)));
    });`;
  const top = `import { appendFileSync } from 'node:fs';`;
  const plugin = createToolPlugin(
    'acme.a',
    {},
    { top, setup, activation: 'onDemand', permissions: ['events', 'agents', 'ui'] },
  );
  const { fixture, host } = await startHost({ plugin }, { limits: { idleTimeoutMs: 50 } });
  host.bind({ prompts: { select: () => sleep(900).then(() => 'yes') } });
  const logFile = fixture.path('home/data/acme.a/log');
  const readLog = () => existsSync(logFile) && readFileSync(logFile, 'utf8');

  host.emit({ type: 'acme.slow', name: 'first ' });
  await sleep(400);
  host.emit({ type: 'acme.slow', name: 'second ' });
  await expect.poll(readLog).toBe('first second ');
  host.emit({ type: 'acme.ask' });
  await expect.poll(readLog).toBe('first second yes');
  await expect.poll(() => listRunning(host)).toEqual([]);
});

it('evicts the least recently used process at maxProcesses', async () => {
  const { host } = await startHost(createWorkers('a', 'b', 'c'), { limits: { maxProcesses: 2 } });
  for (const name of ['a', 'b', 'a', 'c']) await getToolContent(host, `acme_${name}_work`);
  expect(listRunning(host)).toEqual(['acme.a', 'acme.c']);
});

it('loses no call and never exceeds maxProcesses, although one plugin is never idle', async () => {
  const { host } = await startHost(createWorkers('a', 'b', 'c'), { limits: { maxProcesses: 1 } });
  let maxRunningCount = 0;
  let areOthersDone = false;
  const callWorker = async (name) => {
    await getToolContent(host, `acme_${name}_work`, { durationMs: 10 });
    maxRunningCount = Math.max(maxRunningCount, listRunning(host).length);
  };
  await callWorker('a');
  const callContinuously = async () => {
    while (!areOthersDone) await callWorker('a');
  };
  const continuousCalls = [callContinuously(), callContinuously()];
  await Promise.all(['b', 'c', 'b', 'c'].map(callWorker));
  areOthersDone = true;
  await Promise.all(continuousCalls);
  expect(maxRunningCount).toBe(1);
});

it('disables a plugin that waits for capacity, without waiting itself', async () => {
  const { host } = await startHost(createWorkers('a', 'b'), { limits: { maxProcesses: 1 } });
  const controller = new AbortController();
  await getToolContent(host, 'acme_a_work');
  const longCall = host.callTool('acme_a_work', { durationMs: 60_000 }, { signal: controller.signal });
  const waitingCall = host.callTool('acme_b_work');
  await host.disable('acme.b');
  expect(await waitingCall).toMatchObject({ ok: false });
  controller.abort();
  expect(await longCall).toMatchObject({ fault: 'cancelled' });
});

it('starts a known MCP server at its first call, and then stops it only for a timeout of its own', async () => {
  const tools = { hello: `return 'hello';` };
  const fixture = createHostFixture({
    kept: createServerPlugin('kept', tools),
    timed: createServerPlugin('timed', tools),
  });
  await (await fixture.host()).close();
  const host = await fixture.host({ limits: { idleTimeoutMs: 50 }, pluginLimits: { timed: { idleTimeoutMs: 300 } } });
  expect(listRunning(host)).toEqual([]);
  const toolNames = host.contributions().tools.map(({ name }) => name);
  expect(toolNames).toHaveLength(2);
  for (const name of toolNames) await getToolContent(host, name);
  await expect.poll(() => listRunning(host)).toEqual(['kept']);
});
