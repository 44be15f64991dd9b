import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createServerPlugin } from './mcp-servers.js';
import { getToolContent, startHost, createToolPlugin } from './fixture.js';

const BLOCK = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);';
const LIMITS = { crashes: 2, graceMs: 100, backoffMs: 1 };

describe.each([
  [
    'a native plugin',
    'acme_kit_',
    createToolPlugin('acme.kit', { block: `ctx.progress('x'); ${BLOCK}`, ping: `return 'pong';` }),
  ],
  [
    'an MCP server',
    'kit__s__',
    createServerPlugin('kit', {
      block: `send({ method: 'notifications/progress', params: { ...meta, progress: 1 } }); ${BLOCK}`,
      ping: `return 'pong';`,
    }),
  ],
])('%s', (_kind, prefix, plugin) => {
  it('stays loaded after more cancellations of a synchronous tool than limits.crashes', async () => {
    const { host } = await startHost({ plugin }, { limits: LIMITS });
    for (let count = 0; count <= LIMITS.crashes; count++) {
      const controller = new AbortController();
      const options = { signal: controller.signal, onProgress: () => controller.abort() };
      expect(await host.callTool(`${prefix}block`, {}, options)).toMatchObject({ fault: 'cancelled' });
      expect(await getToolContent(host, `${prefix}ping`)).toBe('pong');
    }
    expect(host.records()).toMatchObject([{ status: 'loaded' }]);
  });
});

it('starts an idle onDemand plugin again after one failed start', async () => {
  const setup = `if (existsSync(api.dataDir + '/outage')) throw new Error('temporary outage');`;
  const options = { top: `import { existsSync } from 'node:fs';`, setup, activation: 'onDemand' };
  const { host } = await startHost({ plugin: createToolPlugin('acme.kit', { ping: `return 'pong';` }, options) });
  const outageFile = join(host.paths.dataDir, 'acme.kit', 'outage');
  writeFileSync(outageFile, '');
  expect((await host.callTool('acme_kit_ping')).content).toContain('temporary outage');
  rmSync(outageFile);
  expect(await getToolContent(host, 'acme_kit_ping')).toBe('pong');
});

it('restarts a crashed plugin after the wall clock has stepped back', async () => {
  const plugin = createToolPlugin('acme.kit', { exit: 'process.exit(1);', ping: `return 'pong';` });
  const { host } = await startHost({ plugin });
  await host.callTool('acme_kit_exit');
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 3_600_000);
  onTestFinished(() => clock.mockRestore());
  expect(await getToolContent(host, 'acme_kit_ping')).toBe('pong');
});
