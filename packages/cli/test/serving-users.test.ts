import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { startAuthorizationServer } from '../../host/test/authorization-server.js';
import { createAgentPlugin, createNodeServer } from '../../host/test/mcp-servers.js';
import { createCliFixture, createToolPlugin } from './fixture.js';

const createUserPlugin = () =>
  createToolPlugin('acme.me', `return { ok: true, content: ctx.caller.userId };`, { activation: 'onDemand' });

async function connect(transport) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

async function connectOverStdio(fixture, ...flags) {
  const { dev3d } = (await fixture.json('mcp', '--print-config', ...flags)).mcpServers;
  return connect(new StdioClientTransport({ ...dev3d, stderr: 'ignore' }));
}

async function startServer(fixture, ...flags) {
  const { output } = fixture.start('serve', '--port', '0', '--json', ...flags);
  await expect.poll(() => output.stdout).toContain('\n');
  const { url, token } = JSON.parse(output.stdout);
  const connectOverHttp = (bearer = token) => {
    const requestInit = { headers: { authorization: `Bearer ${bearer}` } };
    return connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  };
  return { url, token, connectOverHttp };
}

async function expectSearchAsAlice(client) {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['search_tools', 'call_read_tool', 'call_tool']);
  const { content } = await client.callTool({ name: 'call_tool', arguments: { name: 'acme_me_run' } });
  expect(content[0].text).toBe('alice');
}

it('keeps --user and --tool-search in the printed configuration', async () => {
  const fixture = createCliFixture(createUserPlugin());
  await expectSearchAsAlice(await connectOverStdio(fixture, '--user', 'alice', '--tool-search'));
});

it("serves an OIDC issuer's users", async () => {
  await using issuerServer = await startAuthorizationServer();
  const oidcFlags = ['--oidc-issuer', issuerServer.issuer, '--oidc-audience', 'dev3d', '--oidc-operator', 'groups=ops'];
  const { url, connectOverHttp } = await startServer(
    createCliFixture(createUserPlugin()),
    ...oidcFlags,
    '--tool-search',
  );
  const jwt = await issuerServer.issueJwt('alice', { audience: 'dev3d' });
  await expectSearchAsAlice(await connectOverHttp(jwt));
  const getAuditStatus = async (bearer) =>
    (await fetch(`${url}/api/audit`, { headers: { authorization: `Bearer ${bearer}` } })).status;
  expect(await getAuditStatus(jwt)).toBe(403);
  expect(await getAuditStatus(await issuerServer.issueJwt('olga', { audience: 'dev3d', groups: ['ops'] }))).toBe(200);
});

it('lists remembered tools without starting an onDemand plugin or an MCP server', async () => {
  // Each start gives its tool a new description, so an unchanged description shows that nothing started.
  const serverSource = `import { createInterface } from 'node:readline';
    const results = {
      initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 't', version: '1' } },
      'tools/list': { tools: [{ name: 'ping', description: crypto.randomUUID(), inputSchema: { type: 'object' } }] },
    };
    createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'Not found' } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
    });`;
  const serverFiles = createAgentPlugin('db', { s: createNodeServer('s.mjs') }, { 's.mjs': serverSource });
  const files = createUserPlugin();
  for (const [name, content] of Object.entries(serverFiles)) files[`plugins/db/${name}`] = content;
  files['plugins/acme.me/index.mjs'] = `export const activate = (api) => api.registerTool({
    name: 'run', description: crypto.randomUUID(), parameters: { type: 'object' }, run: () => ({ ok: true, content: '' }) });`;
  const fixture = createCliFixture(files);
  const toDescriptions = (tools) => Object.fromEntries(tools.map(({ name, description }) => [name, description]));
  const cachedTools = toDescriptions(await fixture.json('tool', 'list'));
  expect(Object.keys(cachedTools).sort()).toEqual(['acme_me_run', 'db__s__ping']);

  const { url, token, connectOverHttp } = await startServer(fixture);
  for (const client of [await connectOverStdio(fixture), await connectOverHttp()]) {
    await Promise.all([client.listPrompts(), client.listResources()]);
    expect(toDescriptions((await client.listTools()).tools)).toEqual(cachedTools);
  }
  const getText = async (path) =>
    (await fetch(`${url}/api/${path}`, { headers: { authorization: `Bearer ${token}` } })).text();
  expect(toDescriptions(JSON.parse(await getText('tools')))).toEqual(cachedTools);
  expect(await getText('metrics/prometheus')).toContain('\ndev3d_processes 0\n');
});
