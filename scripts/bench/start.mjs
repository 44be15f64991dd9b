import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { measureFirstResultMs } from './echo/load.mjs';
import { bindMeasurement, SEPARATE_PROCESS, SIDE_NOTES } from './echo/sides.mjs';
import { interleave } from './measure.mjs';
import { listDescendants } from './processes.mjs';
import { report } from './report.mjs';

let wrappers;

async function idleMb(start, side) {
  const tool = await start();
  assert.equal(await tool.echo('hello'), 'hello');
  await setTimeout(1000);
  const processes = listDescendants();
  await tool.close();
  const serving = processes.filter(({ name }) => name === 'bench-echo');
  assert.equal(serving.length, 1);
  if (side === 'dev3d') wrappers = processes.filter((other) => other !== serving[0]);
  return serving[0].mb;
}

const start = await interleave(bindMeasurement(SEPARATE_PROCESS, measureFirstResultMs), { rounds: 15 });
const memory = await interleave(bindMeasurement(SEPARATE_PROCESS, idleMb), { rounds: 3, warmUp: 0 });

report(
  'Start and memory',
  [
    { name: 'Start to first result', unit: 'ms', figures: start, target: { lead: 4.5 } },
    { name: 'Idle plugin process', unit: 'MB', figures: memory, target: { atMost: 50 } },
  ],
  [
    'Timed: a new host, load() and one call of an already built plugin; or a new client, connect() and one call. ' +
      'The calling process has imported its library and done this once before.',
    'Memory is the resident size, from ps, of the Node process that serves the tool, a second after one call.',
    `Other processes of dev3d: ${wrappers.map(({ name, mb }) => `${name} ${mb.toFixed(1)} MB`).join(', ') || 'none'}.`,
    ...SIDE_NOTES,
  ],
);
