import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createPluginHost } from '../src/index.js';
import { openAiTools } from '../src/llm/index.js';
import { createAgentPlugin, createNodeServer, createServerPlugin, createServerScript } from './mcp-servers.js';
import { getToolContent, createCodePlugin, createHostFixture, createToolPlugin } from './fixture.js';

/** Blocks a plugin's start until the test creates the file `release` in the plugin's directory. */
const waitForRelease = (directory) =>
  `while (!fs.existsSync(${directory} + '/release')) await new Promise((resolve) => setTimeout(resolve, 20));`;
const BLOCKED_SERVER = { top: waitForRelease('process.env.PLUGIN_ROOT') };
const createFastPlugin = () => createToolPlugin('acme.fast', { ping: `return 'pong'` });

function createFixture(plugins, options = {}) {
  const fixture = createHostFixture(plugins);
  const host = createPluginHost({ ...fixture.options, log: (entry) => fixture.logs.push(entry), ...options });
  onTestFinished(() => host.close());
  return { fixture, host, release: (directory) => fixture.write(`plugins/${directory}`, { release: '' }) };
}

describe('a plugin that is slow to start', () => {
  it.each(['eager', 'lazy'])('delays no call or listing of another plugin in a %s host', async (start) => {
    const slow = createServerPlugin('slow', { ready: `return 'done'` }, BLOCKED_SERVER);
    const { host, release } = createFixture({ fast: createFastPlugin(), slow }, { start });
    const updatedIds = [];
    host.observe({ event: ({ state }) => updatedIds.push(state.pluginId) });

    expect(await getToolContent(host, 'acme_fast_ping')).toBe('pong');
    expect((await openAiTools(host)).map((tool) => tool.function.name)).toEqual(['acme_fast_ping']);
    expect(host.record('slow').warnings).toEqual([expect.stringContaining('still starting')]);
    expect((await host.reload('acme.fast')).status).toBe('loaded');
    expect(updatedIds).not.toContain('slow');

    const slowCall = getToolContent(host, 'slow__s__ready');
    release('slow');
    expect(await slowCall).toBe('done');
    await vi.waitUntil(() => updatedIds.includes('slow'));
    expect(host.record('slow').warnings).toEqual([]);
  });

  it('can be disabled during its start, which lets load() resolve', async () => {
    const { host } = createFixture({ slow: createServerPlugin('slow', { ready: '' }, BLOCKED_SERVER) });
    const loading = host.load();
    expect((await host.disable('slow')).status).toBe('disabled');
    await loading;
  });

  it('intercepts every call if it registers a guard', async () => {
    const guard = createCodePlugin(
      'acme.guard',
      `import fs from 'node:fs';
      export async function activate(api) {
        ${waitForRelease('import.meta.dirname')}
        api.hook('tool.before', () => ({ deny: 'not allowed' }));
      }`,
      { permissions: ['agents'] },
    );
    const { host, release } = createFixture({ fast: createFastPlugin(), guard }, { limits: { activationMs: 60_000 } });
    await host.load({ waitFor: 'fast' });

    expect(await host.callTool('acme_fast_ping', {}, { timeoutMs: 50 })).toMatchObject({ fault: 'timeout' });
    const call = host.callTool('acme_fast_ping');
    release('guard');
    expect(await call).toMatchObject({ fault: 'denied', content: expect.stringContaining('not allowed') });
  });

  it('delays no other MCP server of the same plugin, while load() waits for both', async () => {
    const files = {
      'a.mjs': createServerScript({ ready: `return 'done'` }, BLOCKED_SERVER),
      'b.mjs': createServerScript({ ping: `return 'pong'` }),
    };
    const kit = createAgentPlugin('kit', { a: createNodeServer('a.mjs'), b: createNodeServer('b.mjs') }, files);
    const { host, release } = createFixture({ kit });
    const onLoaded = vi.fn();
    const loading = host.load().then(onLoaded);

    expect(await getToolContent(host, 'kit__b__ping')).toBe('pong');
    expect(onLoaded).not.toHaveBeenCalled();
    const slowCall = getToolContent(host, 'kit__a__ready');
    release('kit');
    await loading;
    expect(host.record('kit')).toMatchObject({ toolNames: ['kit__a__ready', 'kit__b__ping'], warnings: [] });
    expect(await slowCall).toBe('done');
  });

  it('gets more than activationMs if it is an MCP server', async () => {
    const top = 'await new Promise((resolve) => setTimeout(resolve, 2_100));';
    const slow = createServerPlugin('slow', { ready: `return 'done'` }, { top });
    const { host } = createFixture({ slow }, { limits: { activationMs: 2_000 } });
    expect(await getToolContent(host, 'slow__s__ready')).toBe('done');
  });
});
