import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { serve } from '@dev3d/server';
import { reportGrowth } from './growth.mjs';
import { createHarness, times } from './harness.mjs';

const SUBSCRIBERS = 20;
const BURST = 100;

/** Emits events as a model's response arrives: a burst of deltas, then an event loop iteration. */
async function emitDeltas(count, send) {
  for (let index = 0; index < count; index++) {
    send({ type: 'turn.delta', runId: 'run_bench', turnId: 'turn_1', text: `word ${index} ` });
    if (index % BURST === BURST - 1) await setImmediate();
  }
}

function startListener(defer, ...args) {
  const child = fork(join(import.meta.dirname, 'fresh/event-listener.mjs'), args, {
    stdio: ['pipe', 'inherit', 'inherit', 'ipc'],
  });
  defer(() => child.kill());
  return child;
}

async function createJobs(count, defer) {
  const harness = createHarness(defer);
  const body = `let received = 0; api.on('turn.delta', () => received++);
    tool('received', () => { const count = received; received = 0; return count; });`;
  for (let index = 0; index < SUBSCRIBERS; index++)
    harness.add(`bench.p${index}`, { permissions: ['tools', 'events', 'agents'], body });
  const { host, callTool } = await harness.host();
  const children = times(SUBSCRIBERS, () => startListener(defer, String(count)));

  const serverHost = (await createHarness(defer).host()).host;
  const server = await serve({ host: serverHost, port: 0 });
  defer(() => server.close());
  const readers = startListener(defer, String(count), String(SUBSCRIBERS), server.url, server.token);
  await Promise.all([readers, ...children].map((child) => once(child, 'message')));
  const waitForDelivery = (listeners, send) =>
    Promise.all([...listeners.map((child) => once(child, 'message')), emitDeltas(count, send)]);

  let unsent = '';
  const flush = () => {
    for (const child of children) child.stdin.write(unsent);
    unsent = '';
  };
  return {
    [`To ${SUBSCRIBERS} sandboxed plugins`]: {
      async dev3d() {
        await emitDeltas(count, host.emit);
        for (const received of await Promise.all(times(SUBSCRIBERS, (index) => callTool(`bench_p${index}_received`))))
          assert.equal(Number(received), count);
      },
      floor: () =>
        waitForDelivery(children, (event) => {
          if (unsent === '') process.nextTick(flush);
          unsent += `${JSON.stringify({ ...event, at: Date.now() })}\n`;
        }),
    },
    [`To ${SUBSCRIBERS} readers of /api/events`]: () => waitForDelivery([readers], serverHost.emit),
  };
}

await reportGrowth('Streamed events', { sizes: [1_000, 10_000], createJobs }, [
  `From the first emit until every subscriber has parsed every event. They come in bursts of ${BURST}.`,
  'The floor writes the same JSON lines to bare Node processes. The REST readers share one other process.',
]);
