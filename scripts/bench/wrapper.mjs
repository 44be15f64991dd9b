// The sandbox-runtime side needs socat, ripgrep and bubblewrap on PATH.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { addEchoServer, createEchoTool, SERVER_COMMAND } from './echo/added-server.mjs';
import { createText, measureFirstResultMs, medianMicroseconds } from './echo/load.mjs';
import { bindMeasurement } from './echo/sides.mjs';
import { connectMcpClient, createHarness, DEV3D } from './harness.mjs';
import { interleave } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const SANDBOX_RUNTIME = join(import.meta.dirname, 'node_modules/@anthropic-ai/sandbox-runtime/dist/cli.js');
const missingExecutables = ['socat', 'rg', 'bwrap'].filter((name) => spawnSync(name, ['-V']).error !== undefined);

const harness = createHarness();
const toolName = await addEchoServer(harness);
// An empty HOME has no settings file, so sandbox-runtime runs with its defaults.
const options = { ...harness.options, env: { ...harness.options.env, HOME: createScratchDirectory() } };
const createStarter = (args, name) => async () => createEchoTool(await connectMcpClient(args, options), name);

const starters = {
  dev3d: createStarter([DEV3D, 'mcp'], toolName),
  floor: createStarter(SERVER_COMMAND.slice(1), 'echo'),
};
if (missingExecutables.length === 0) {
  starters['sandbox-runtime'] = createStarter([SANDBOX_RUNTIME, ...SERVER_COMMAND], 'echo');
}

async function measureCalls() {
  const tools = {};
  for (const [side, start] of Object.entries(starters)) tools[side] = await start();
  const rows = [
    { name: 'A small call, p50', text: 'hello', callCount: 1000, target: { ofFloor: 2.5 } },
    { name: '1 KB each way, p50', text: createText(1e3), callCount: 500 },
    { name: '100 KB each way, p50', text: createText(1e5), callCount: 30 },
  ];
  for (const row of rows) {
    const sides = bindMeasurement(tools, (tool) => medianMicroseconds(tool, row.text, row.callCount));
    row.figures = await interleave(sides, { warmUp: 3 });
  }
  for (const tool of Object.values(tools)) await tool.close();
  return rows.map((row) => ({ ...row, unit: 'µs' }));
}

const firstResult = await interleave(bindMeasurement(starters, measureFirstResultMs), { rounds: 9 });
const startTarget = missingExecutables.length === 0 ? { lead: 3 } : undefined;
report(
  'An MCP server behind a stdio wrapper',
  [{ name: 'Start to first result', unit: 'ms', figures: firstResult, target: startTarget }, ...(await measureCalls())],
  [
    'The server imports no library. dev3d add installed it, and dev3d mcp serves it. The floor runs it directly, unsandboxed.',
    'Every side has the same environment and the same 2.x client. A start is timed from before the first process is spawned.',
    missingExecutables.length === 0
      ? '@anthropic-ai/sandbox-runtime passes its stdio descriptors to the server, so it neither reads nor checks a call.'
      : `@anthropic-ai/sandbox-runtime is omitted, because it needs executables that are not on PATH: ${missingExecutables.join(', ')}.`,
  ],
);
