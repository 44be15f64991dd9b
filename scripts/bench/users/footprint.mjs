// Calls each tool once for each user, and prints the plugin processes and the resident memory that remain.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPluginHost } from '@dev3d/host';
import { listDescendants } from '../processes.mjs';

const { hostOptions, toolNames, userCount } = JSON.parse(process.argv[2]);
await using host = createPluginHost(hostOptions);
await host.load();
for (const toolName of toolNames) {
  for (let index = 0; index < userCount; index++) {
    const { ok, content } = await host.callTool(toolName, {}, { caller: { userId: `u${index}` } });
    assert.ok(ok, content);
  }
}
await sleep(2 * (hostOptions.limits?.idleTimeoutMs ?? 0));
const descendants = listDescendants();
console.log(
  JSON.stringify({
    processCount: descendants.filter(({ name }) => name.includes('node')).length,
    totalMb: descendants.reduce((sum, { mb }) => sum + mb, process.memoryUsage.rss() / 2 ** 20),
  }),
);
