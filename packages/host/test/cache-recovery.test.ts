import { lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createServerPlugin } from './mcp-servers.js';
import { getToolContent, createHostFixture, createToolPlugin } from './fixture.js';

const CORRUPTIONS = {
  empty: () => '',
  truncated: (content) => content.subarray(0, content.length / 2),
  'JSON of the wrong shape': () => '{"code":1,"entries":null}',
  'changed in one byte': (content) => content.with(content.length / 2, 0),
  deleted: undefined,
};

const NATIVE_PLUGIN = createToolPlugin(
  'acme.kit',
  {
    list: `return readdirSync(ctx.workspaceRoot);`,
    fail: `throw new Error('expected failure');`,
  },
  { top: `import { readdirSync } from 'node:fs';`, activation: 'onDemand' },
);

function corruptCache(cacheDirectory, corrupt) {
  for (const name of readdirSync(cacheDirectory, { recursive: true }).reverse()) {
    const file = join(cacheDirectory, name);
    const stats = lstatSync(file);
    if (stats.isDirectory()) continue;
    const content = stats.isFile() ? readFileSync(file) : Buffer.from('link');
    if (!corrupt || stats.isSymbolicLink()) rmSync(file);
    if (corrupt) writeFileSync(file, corrupt(content));
  }
}

it.each(Object.keys(CORRUPTIONS))('rebuilds every cache file that is %s, in a running and a new host', async (kind) => {
  const fixture = createHostFixture({
    native: NATIVE_PLUGIN,
    server: createServerPlugin('kit', { ping: `return 'pong';` }),
  });
  fixture.write('work-data', { 'file.txt': '' });
  // A grant that starts with the workspace's path makes the host create an alias.
  const options = { grants: { 'acme.kit': { workspace: 'read', read: [fixture.path('work-data')] } } };
  const expectWorkingTools = async (host) => {
    fixture.logs.length = 0;
    expect(await getToolContent(host, 'acme_kit_list')).toBe('[]');
    expect(await getToolContent(host, 'kit__s__ping')).toBe('pong');
    await host.callTool('acme_kit_fail');
    await expect.poll(fixture.logText).toMatch(/index\.mjs:\d+:\d+/);
    await host.close();
  };
  const runningHost = await fixture.host(options);
  corruptCache(runningHost.paths.cacheDir, CORRUPTIONS[kind]);
  await expectWorkingTools(runningHost);
  corruptCache(runningHost.paths.cacheDir, CORRUPTIONS[kind]);
  await expectWorkingTools(await fixture.host(options));
});
