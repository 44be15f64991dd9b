import { describe, expect, it } from 'vitest';
import { createPluginHost } from '../src/index.js';
import { createServerPlugin } from './mcp-servers.js';
import { getToolContent, createHostFixture, startHost, createToolPlugin } from './fixture.js';

const createWorkBody = (reportProgress) => `for (let step = 1; step <= args.steps; step++) {
  await new Promise((resolve) => setTimeout(resolve, 50));
  if (!args.silent) ${reportProgress};
}
return 'done';`;
const NATIVE_PLUGIN = createToolPlugin('acme.kit', {
  work: createWorkBody('ctx.progress({ done: step })'),
  text: `return 'x'.repeat(2000);`,
});
const SERVER_PLUGIN = createServerPlugin('kit', {
  work: createWorkBody(`send({ method: 'notifications/progress', params: { ...meta, progress: step } })`),
});

describe.each([
  ['a native tool', 'acme_kit_work', NATIVE_PLUGIN],
  ['an MCP tool', 'kit__s__work', SERVER_PLUGIN],
])('%s', (_kind, tool, plugin) => {
  it('runs past callMs while it reports progress, with no listener', async () => {
    const { host } = await startHost({ plugin }, { limits: { callMs: 1_000 } });
    expect(await getToolContent(host, tool, { steps: 25 })).toBe('done');
  });

  it("times out at maxCallMs, at callMs without progress, and at the caller's timeoutMs", async () => {
    const { host } = await startHost({ plugin }, { limits: { callMs: 1_000, maxCallMs: 1_500 } });
    const command = `dev3d limit ${host.records()[0].id}`;
    const results = await Promise.all([
      host.callTool(tool, { steps: 1e6 }),
      host.callTool(tool, { steps: 1e6, silent: true }),
      host.callTool(tool, { steps: 1e6 }, { timeoutMs: 300 }),
    ]);
    expect(results.map(({ content }) => content)).toEqual([
      expect.stringMatching(`timed out after 1500 ms.*${command} maxCallMs=`),
      expect.stringMatching(`timed out after 1000 ms.*${command} callMs=`),
      expect.stringMatching(/timed out after 300 ms\.$/),
    ]);
  });
});

describe('stored limits', () => {
  const findLimit = async (host, pluginId) =>
    (await host.listLimits({ pluginId })).find(({ name }) => name === 'resultBytes');

  it("apply a plugin's value over the host's, and a stored value over an option", async () => {
    const options = { limits: { resultBytes: 1_000 }, pluginLimits: { 'acme.kit': { resultBytes: 1_500 } } };
    const { host } = await startHost({ plugin: NATIVE_PLUGIN }, options);
    await host.setLimits({ resultBytes: 5_000 });
    expect(await findLimit(host)).toMatchObject({ value: 5_000, source: 'host' });
    expect(await host.callTool('acme_kit_text')).toMatchObject({ fault: 'invalid-result' });
    await host.setLimits({ resultBytes: 100 });
    await host.setLimits({ resultBytes: 3_000 }, { pluginId: 'acme.kit' });
    expect(await getToolContent(host, 'acme_kit_text')).toHaveLength(2_000);
    await host.setLimits({ resultBytes: null }, { pluginId: 'acme.kit' });
    expect(await findLimit(host, 'acme.kit')).toMatchObject({ value: 1_500, source: 'plugin' });
  });

  it.each([undefined, 'acme.kit'])('reach a running host and a new one, for pluginId %s', async (pluginId) => {
    const fixture = createHostFixture({ plugin: NATIVE_PLUGIN });
    const runningHost = await fixture.host();
    await (await fixture.host({ start: 'lazy' })).setLimits({ resultBytes: 1_000 }, { pluginId });
    const getFault = async (host) => (await host.callTool('acme_kit_text')).fault;
    await expect.poll(() => getFault(runningHost), { timeout: 10_000 }).toBe('invalid-result');
    expect(await getFault(await fixture.host())).toBe('invalid-result');
  });

  it.each([{ callMS: 1 }, { callMs: 0 }, { callMs: Infinity }, { callMs: '5' }, { toString: 1 }])(
    'reject %o and store nothing',
    async (changes) => {
      const { host } = await startHost({});
      await expect(host.setLimits({ resultBytes: 1, ...changes })).rejects.toMatchObject({ code: 'invalid-limit' });
      expect(await findLimit(host)).toMatchObject({ source: 'default' });
    },
  );

  it('validates the pluginLimits option', () => {
    expect(() => createPluginHost({ pluginLimits: { 'acme.kit': { callMs: -1 } } })).toThrow('received -1');
  });
});
