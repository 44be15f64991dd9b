import { createServer } from 'node:net';
import { describe, expect, it } from 'vitest';
import { createOctipusPlugin } from './foreign-plugins.js';
import { createServerPlugin } from './mcp-servers.js';
import { isLayerAvailable } from './sandbox-layers.js';
import { getToolContent, createHostFixture, listen, createToolPlugin } from './fixture.js';

const CHILD_SCRIPT = `const finish = (outcome) => {
  console.log(process.permission?.has('net'), outcome);
  process.exit();
};
require('node:net').connect(Number(process.argv[2]), '127.0.0.1', () => finish('connected')).on('error', ({ code }) => finish(code));`;

const TOOLS = {
  permission: "return String(process.permission.has('net'));",
  children: `const { execFileSync, fork } = await import('node:child_process');
    const { text } = await import('node:stream/consumers');
    const script = import.meta.dirname + '/child.cjs';
    const executed = execFileSync(process.execPath, [script, args.port], { env: {}, stdio: 'pipe' });
    return [String(executed).trim(), (await text(fork(script, [args.port], { silent: true }).stdout)).trim()];`,
};

const RUNTIMES = [
  { runtime: 'a native plugin', id: 'acme.one', prefix: 'acme_one_', files: createToolPlugin('acme.one', TOOLS) },
  { runtime: 'a Node MCP server', id: 'kit', prefix: 'kit__s__', files: createServerPlugin('kit', TOOLS) },
];

describe.each(RUNTIMES)('$runtime', ({ id, prefix, files }) => {
  const startHost = (sandboxLayer, grants) =>
    createHostFixture({ p: { ...files, 'child.cjs': CHILD_SCRIPT } }).host({ sandboxLayer, grants: { [id]: grants } });

  async function connectFromChildren(sandboxLayer, network) {
    const port = String(await listen(createServer()));
    const host = await startHost(sandboxLayer, { spawn: true, network });
    return JSON.parse(await getToolContent(host, `${prefix}children`, { port }));
  }

  it.each([
    { network: [], expected: 'false' },
    { network: ['api.test'], expected: 'false' },
    { network: ['*'], expected: 'true' },
  ])('has the net permission: $expected, with the grant $network and no extra layer', async ({ network, expected }) => {
    expect(await getToolContent(await startHost('none', { network }), `${prefix}permission`)).toBe(expected);
  });

  it('passes no net permission to a child Node', async () => {
    expect(await connectFromChildren('none', [])).toEqual(Array(2).fill('false ERR_ACCESS_DENIED'));
  });

  it('passes the net permission to a child Node with the grant "*"', async () => {
    expect(await connectFromChildren('none', ['*'])).toEqual(Array(2).fill('true connected'));
  });

  it.runIf(isLayerAvailable('bubblewrap'))('leaves a child Node to the network namespace of bubblewrap', async () => {
    expect(await connectFromChildren('bubblewrap', [])).toEqual(Array(2).fill('undefined ECONNREFUSED'));
  });
});

describe('code that runs at import time has no net permission', () => {
  const HAS_NET = "const hasNet = process.permission.has('net');";

  it('in an Octipus plugin', async () => {
    const source = `${HAS_NET} export default { name: 'kit', tools: { get: async () => 'net: ' + hasNet } };`;
    const files = createOctipusPlugin('kit', source, { get: {} });
    const host = await createHostFixture({ p: files }).host({ sandboxLayer: 'none' });
    expect(await getToolContent(host, host.records()[0].toolNames[0])).toContain('net: false');
  });

  it("in the import that reads an Alisio plugin's identity", async () => {
    const source = `${HAS_NET} export default { id: 'net-' + hasNet, version: '1.0.0', apiVersion: 1, setup() {} };`;
    const files = {
      'package.json': JSON.stringify({ name: 'kit', type: 'module', main: 'index.js', keywords: ['alisio-plugin'] }),
      'index.js': source,
    };
    const host = await createHostFixture({ p: files }).host({ sandboxLayer: 'none' });
    expect(host.records()).toMatchObject([{ id: 'net-false', error: null }]);
  });
});
