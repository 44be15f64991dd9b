import { expect, it, onTestFinished } from 'vitest';
import { createPluginHost } from '../../../host/src/index.js';
import { createServerPlugin } from '../../../host/test/mcp-servers.js';
import { createHostFixture, createToolPlugin } from '../../../host/test/fixture.js';
import { connect } from './clients.js';

it.each(['stdio', 'HTTP'])('lists the fast plugins over %s, and announces a slow one later', async (transportName) => {
  const top = `while (!fs.existsSync('release')) await new Promise((resolve) => setTimeout(resolve, 20));`;
  const fixture = createHostFixture({
    fast: createToolPlugin('acme.fast', { ping: `return 'pong'` }),
    slow: createServerPlugin('slow', { find: '' }, { top }),
  });
  const host = createPluginHost({ ...fixture.options, log() {} });
  onTestFinished(() => host.close());
  const { received, toolNames } = await connect(host, { sdk: 'v2', transportName });

  expect(await toolNames()).toEqual(['acme_fast_ping', 'dev3d-problems']);
  const notificationCount = received.tools;
  fixture.write('plugins/slow', { release: '' });
  await expect.poll(() => received.tools).toBeGreaterThan(notificationCount);
  await expect.poll(toolNames).toEqual(['acme_fast_ping', 'slow__s__find']);
});
