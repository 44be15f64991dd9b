// Needs an npm registry, to fetch the published server once.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { interleave, timed } from './measure.mjs';
import { listDescendants } from './processes.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const SERVER_COUNT = Number(process.env.BENCH_SERVERS ?? 15);
const DEV3D = join(import.meta.dirname, '../../packages/cli/dist/dev3d.cjs');
const NPX_ENTRY = { command: 'npx', args: ['-y', '@modelcontextprotocol/server-memory@2026.8.31'] };
const workspace = createScratchDirectory();

/** Imports `serverCount` servers into a new home, and returns the entry that `dev3d import` prints. */
function importServers(serverCount) {
  const file = join(workspace, 'client.json');
  const entries = Array.from({ length: serverCount }, (_, index) => [`memory${index}`, NPX_ENTRY]);
  writeFileSync(file, JSON.stringify({ mcpServers: Object.fromEntries(entries) }));
  const env = { ...process.env, DEV3D_HOME: createScratchDirectory() };
  const output = execFileSync(process.execPath, [DEV3D, 'import', file, '--yes', '--json'], {
    env,
    cwd: workspace,
    stdio: 'pipe',
  });
  return JSON.parse(JSON.parse(output).replacement).mcpServers.dev3d;
}

/** Returns the milliseconds from the start of `entry` to the response to `sendRequest`. */
async function measureFirstResponse(entry, sendRequest, checkResult) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  const env = { ...process.env, ...entry.env };
  const { ms, result } = await timed(async () => {
    await client.connect(new StdioClientTransport({ ...entry, env, cwd: workspace, stderr: 'ignore' }));
    return sendRequest(client);
  });
  checkResult(result);
  await client.close();
  return ms;
}

function measureListing(entry) {
  return measureFirstResponse(
    entry,
    (client) => client.listTools(),
    ({ tools }) => {
      assert.equal(new Set(tools.map(({ name }) => name.split('__')[0])).size, SERVER_COUNT);
      assert.equal(listDescendants().length, 1, 'dev3d mcp must have no child process');
    },
  );
}

function measureCall(entry, name) {
  return measureFirstResponse(
    entry,
    (client) => client.callTool({ name, arguments: {} }),
    ({ content }) => assert.match(content[0].text, /"entities"/),
  );
}

const manyServers = importServers(SERVER_COUNT);
const oneServer = importServers(1);
const listing = await interleave({ dev3d: () => measureListing(manyServers) });
const firstResult = await interleave({
  dev3d: () => measureCall(oneServer, 'memory0__read_graph'),
  'npx -y': () => measureCall(NPX_ENTRY, 'read_graph'),
});
report(
  'Imported MCP servers',
  [
    { name: `Start to the tools of ${SERVER_COUNT} servers`, unit: 'ms', figures: listing, target: { atMost: 150 } },
    { name: "Start to a published server's first result", unit: 'ms', figures: firstResult, target: { lead: 2.5 } },
  ],
  [
    'Each server is @modelcontextprotocol/server-memory, added by dev3d import. The listing checks that no child process runs.',
    "npx has a warm cache, an exact version and no sandbox. dev3d's time includes starting dev3d mcp and the sandbox.",
  ],
);
