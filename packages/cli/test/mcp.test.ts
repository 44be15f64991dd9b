import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { BINARY, createEchoPlugin, createCliFixture, createToolPlugin } from './fixture.js';

const STDOUT_WRITING_PLUGIN = createToolPlugin(
  'acme.noisy',
  `console.log('{"jsonrpc":"2.0","id":1,"result":{}}');
   (await import('node:fs')).writeSync(1, 'no line end');
   return { ok: true, content: ctx.workspaceRoot + ' ' + ctx.settings.mood };`,
  { settings: [{ key: 'mood', label: 'Mood', type: 'string', default: 'calm' }] },
);

const formatRequestLine = (id, method, params = {}) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
const INITIALIZE_REQUEST = formatRequestLine(0, 'initialize', {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'test', version: '1' },
});

/** Starts the printed configuration as a desktop client would: with its own directory, and no useful PATH. */
async function connect({ json }, client, Transport, ...flags) {
  const { dev3d } = (await json('mcp', '--print-config', ...flags)).mcpServers;
  await client.connect(new Transport({ ...dev3d, env: { ...dev3d.env, PATH: '' }, cwd: tmpdir(), stderr: 'ignore' }));
  onTestFinished(() => client.close());
  return client;
}

const clientInfo = { name: 'test', version: '1.0.0' };

it.each([
  ['v1', () => new Client1(clientInfo), Stdio1, []],
  [
    'v2',
    () => new Client(clientInfo, { versionNegotiation: { mode: 'auto' } }),
    StdioClientTransport,
    ['--plugins', '../plugins'],
  ],
])(
  'prints a configuration that gives a %s client this home, these plugins and this workspace',
  async (_, create, Transport, flags) => {
    const fixture = createCliFixture(STDOUT_WRITING_PLUGIN);
    await fixture.run('config', 'acme.noisy', 'mood=loud');
    const client = await connect(fixture, create(), Transport, ...flags);

    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['acme_noisy_run']);
    const { content } = await client.callTool({ name: 'acme_noisy_run', arguments: {} });
    expect(content).toEqual([{ type: 'text', text: `${fixture.path('work')} loud` }]);
  },
);

it('applies changes made by another CLI process', async () => {
  const fixture = createCliFixture(
    createEchoPlugin('acme.keyed', { secrets: [{ key: 'TOKEN', label: 'Token', required: true }] }),
  );
  let names;
  const onChanged = (_, tools) => (names = tools.map(({ name }) => name));
  const client = await connect(fixture, new Client1(clientInfo, { listChanged: { tools: { onChanged } } }), Stdio1);
  expect((await client.listTools()).tools).toMatchObject([{ name: 'dev3d-problems' }]);

  await fixture.pipe('a-long-secret', 'secret', 'set', 'acme.keyed', 'TOKEN');
  await expect.poll(() => names).toEqual(['acme_keyed_run']);
});

it('writes only the protocol to stdout, responds to piped requests, and then exits', async () => {
  const { pipe } = createCliFixture({ ...STDOUT_WRITING_PLUGIN, 'plugins/broken/plugin.json': '{' });
  const input = `${INITIALIZE_REQUEST}not JSON\n{"not":"a message"}\n${formatRequestLine(1, 'tools/call', { name: 'acme_noisy_run' })}`;
  const { status, stdout, stderr } = await pipe(input, 'mcp');

  expect(stdout.trimEnd().split('\n').map(JSON.parse)).toMatchObject([
    { id: 0, result: { serverInfo: { name: 'dev3d' } } },
    { id: 1, result: { content: [{ text: expect.stringContaining('calm') }] } },
  ]);
  expect(stderr).toMatch(/broken\n {2}error: .*plugin:acme\.noisy/s);
  expect(status).toBe(0);
});

it.skipIf(process.platform === 'win32')('shuts down gracefully on SIGTERM', async () => {
  const { child, output, ended } = createCliFixture(STDOUT_WRITING_PLUGIN).start('mcp');
  child.stdin.write(INITIALIZE_REQUEST);
  await expect.poll(() => output.stdout).toContain('serverInfo');
  child.kill('SIGTERM');
  expect((await ended).status).toBe(0);
});

it('loads neither the HTTP server nor the agent', () => {
  const chunks = join(dirname(BINARY), 'chunks');
  const main = /main-\w+\.cjs/.exec(readFileSync(BINARY, 'utf8'))[0];
  const loaded = new Set([/"\.\/(mcp-\w+\.cjs)"/.exec(readFileSync(join(chunks, main), 'utf8'))[1]]);
  let code = '';
  for (const chunk of loaded) {
    const text = readFileSync(join(chunks, chunk), 'utf8');
    for (const [, name] of text.matchAll(/(?<!=>\w+\()require\("\.\/([^"]+)"\)/g)) loaded.add(name);
    code += text;
  }

  expect(code).toContain('dev3d-problems');
  // Messages of Hono and of the AI SDK.
  expect(['Context is not finalized', 'AI_APICallError'].filter((text) => code.includes(text))).toEqual([]);
});
