import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { median, timed } from '../measure.mjs';
import { listDescendants, sumCpuMicroseconds } from '../processes.mjs';

export const IN_FLIGHT = 64;
const PERIOD_MS = 400;

/** Prose with quotes, line ends and letters outside ASCII, which all cost an encoder extra. */
export function createText(bytes) {
  const line = 'The café said "open at nine", so we waited by the door until half past.\n';
  return line.repeat(Math.round(bytes / Buffer.byteLength(line)));
}

export async function medianMicroseconds(tool, text, calls, idleMs = 0) {
  const times = [];
  for (let call = 0; call < calls; call++) {
    if (idleMs > 0) await setTimeout(idleMs);
    const start = performance.now();
    const response = await tool.echo(text);
    times.push((performance.now() - start) * 1000);
    assert.ok(response === text);
  }
  return median(times);
}

/** Returns the CPU time of one call, summed over this process and its descendants. */
export async function measureCpuMicroseconds(tool, text, calls, idleMs) {
  const pids = [process.pid, ...listDescendants().map(({ pid }) => pid)];
  const before = sumCpuMicroseconds(pids);
  await medianMicroseconds(tool, text, calls, idleMs);
  return (sumCpuMicroseconds(pids) - before) / calls;
}

/** Returns the CPU time that the process `pid` uses for one call, with `inFlight` calls at a time. */
export async function measureServerCpuMicroseconds(tool, pid, inFlight) {
  let callCount = 0;
  const countingTool = {
    echo(text) {
      callCount++;
      return tool.echo(text);
    },
  };
  const before = sumCpuMicroseconds([pid]);
  await callsPerSecond(countingTool, 'hello', { inFlight, batchSize: 1 });
  return (sumCpuMicroseconds([pid]) - before) / callCount;
}

export async function callsPerSecond(tool, text, { inFlight = IN_FLIGHT, batchSize = 10 } = {}) {
  const end = performance.now() + PERIOD_MS;
  let calls = 0;
  async function caller(_, index) {
    // Each caller has its own text, so a response delivered to the wrong caller is detected.
    const callerText = text + index;
    while (performance.now() < end) {
      for (let call = 0; call < batchSize; call++, calls++) assert.ok((await tool.echo(callerText)) === callerText);
    }
  }
  const { ms } = await timed(() => Promise.all(Array.from({ length: inFlight }, caller)));
  return (calls / ms) * 1000;
}

export async function measureFirstResultMs(start) {
  let tool;
  const { ms, result } = await timed(async () => {
    tool = await start();
    return tool.echo('hello');
  });
  assert.equal(result, 'hello');
  await tool.close();
  return ms;
}
