import { existsSync, readdirSync } from 'node:fs';
import http from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { anthropicTools } from '../src/llm/index.js';
import { createSqliteStore } from '../src/store/index.js';
import { createHostFixture, createToolPlugin, listen, startHost } from './fixture.js';
import { createAgentPlugin, createOctipusPackage, createServerPlugin, createServerScript } from './mcp-servers.js';

const WAIT = { timeout: 20_000 };
const toToken = (userId) => `tok-${userId}-0123456789abcdef`;
const callAs = (host, userId, tool, args = {}, options = {}) =>
  host.callTool(tool, args, { caller: { userId }, ...options });

async function readJsonAs(host, userId, tool, args) {
  const { ok, content } = await callAs(host, userId, tool, args);
  if (!ok) throw new Error(content);
  return JSON.parse(content);
}

async function listToolNames(host, userId) {
  await host.learn({ userId });
  return host.contributions({ userId }).toolNames;
}

const mail = createServerPlugin(
  'mail',
  {
    whoami: `return { account, startId, home: process.env.HOME };`,
    read: `return fs.readFileSync(args.path, 'utf8');`,
    write: `fs.writeFileSync(process.env.HOME + '/' + args.name, account); return {};`,
    wait: `console.error('waiting');
      while (!fs.existsSync(process.env.HOME + '/done')) await new Promise((resolve) => setTimeout(resolve, 10));
      return { account };`,
    trace: `return meta;`,
  },
  {
    top: `const account = process.env.TOKEN?.split('-')[1];
      if (account === undefined || account === 'broken') process.exit(1);
      const startId = Math.random();
      handlers['only_' + account] = async () => account;`,
  },
);

async function startMail(userIds, options) {
  const fixture = createHostFixture({ mail });
  const host = await fixture.host(options);
  await host.setUserScope('mail', { secrets: ['TOKEN'] });
  for (const userId of userIds) await host.setSecret('mail', 'TOKEN', toToken(userId), { userId });
  return { fixture, host, identify: (userId) => readJsonAs(host, userId, 'mail__s__whoami') };
}

describe('an MCP server with a per-user secret', () => {
  it('returns not-connected and starts nothing while no user has connected', async () => {
    const { host } = await startMail([]);
    expect(await callAs(host, 'ada', 'mail__s__whoami')).toMatchObject({
      fault: 'not-connected',
      problems: [{ remediation: { action: 'set-secret', key: 'TOKEN', userId: 'ada' } }],
    });
    expect(await listToolNames(host, 'ada')).toEqual([]);
    expect(host.record('mail')).toMatchObject({ status: 'loaded', error: null });
    expect(host.countProcesses()).toBe(0);
  });

  it('does not warn about declared tools that only users can list', async () => {
    const secrets = [{ key: 'TOKEN', label: 'Token' }];
    const { host } = await startHost({ crm: createOctipusPackage('crm', { find: 'return 1;' }, { secrets }) });
    await host.setUserScope('crm', { secrets: ['TOKEN'] });
    await host.learn();
    expect(host.record('crm')).toMatchObject({ status: 'loaded', warnings: [] });
  });

  it('gives each user a process, a home directory and a tool list, and lends none to other callers', async () => {
    const { host, identify } = await startMail(['ada', 'bob']);
    const [ada, bob] = await Promise.all(['ada', 'bob'].map(identify));
    expect([ada.account, bob.account]).toEqual(['ada', 'bob']);
    await readJsonAs(host, 'ada', 'mail__s__write', { name: 'note' });
    const readNote = (userId) => callAs(host, userId, 'mail__s__read', { path: `${ada.home}/note` });
    expect((await readNote('ada')).content).toBe('ada');
    expect((await readNote('bob')).ok).toBe(false);
    expect((await host.callTool('mail__s__whoami')).fault).toBe('not-connected');
    expect(await listToolNames(host, undefined)).toEqual([]);

    await host.setSecret('mail', 'TOKEN', toToken('operator'));
    expect((await identify(undefined)).account).toBe('operator');
    const selectPrivate = (tools) => tools.map(({ name }) => name).filter((name) => name.includes('only_'));
    expect(selectPrivate(await host.listTools({ userId: 'bob' }))).toEqual(['mail__s__only_bob']);
    expect(selectPrivate(await host.searchTools('mail', { userId: 'ada', limit: 20 }))).toEqual(['mail__s__only_ada']);
    expect(selectPrivate(await anthropicTools(host, { caller: { userId: 'ada' } }))).toEqual(['mail__s__only_ada']);
    expect(await listToolNames(host, 'eve')).toEqual([]);
    expect((await host.getUserRecord('mail', 'eve')).toolNames).toEqual([]);
    const result = await callAs(host, 'bob', 'mail__s__only_operator');
    expect(result.fault).toBe('unknown-tool');
  });

  it('lists on another replica without a start, and applies a tool switch', async () => {
    const { fixture, host } = await startMail(['ada']);
    const names = await listToolNames(host, 'ada');
    const replica = await fixture.host();
    expect(await listToolNames(replica, 'ada')).toEqual(names);
    expect(replica.countProcesses()).toBe(0);
    await replica.disableTool('mail__s__only_ada');
    expect(await listToolNames(replica, 'ada')).toEqual(names.filter((name) => name !== 'mail__s__only_ada'));
  });

  it("replaces only the changed user's process, and finishes the call in flight", async () => {
    const { fixture, host, identify } = await startMail(['ada', 'bob']);
    const bob = await identify('bob');
    const callInFlight = readJsonAs(host, 'ada', 'mail__s__wait');
    await vi.waitFor(() => expect(fixture.logText()).toContain('waiting'), WAIT);
    expect(fixture.logs.find(({ message }) => message.includes('waiting')).userId).toBe('ada');
    await host.setSecret('mail', 'TOKEN', toToken('second'), { userId: 'ada' });
    expect((await identify('ada')).account).toBe('second');
    await readJsonAs(host, 'ada', 'mail__s__write', { name: 'done' });
    expect(await callInFlight).toEqual({ account: 'ada' });
    expect(await listToolNames(host, 'ada')).not.toContain('mail__s__only_ada');

    await host.removeSecret('mail', 'TOKEN', { userId: 'ada' });
    await vi.waitFor(() => expect(host.countProcesses()).toBe(1), WAIT);
    expect(await identify('bob')).toEqual(bob);
  });

  it('loses no first call to a change by the user or the operator while the server starts', async () => {
    const { host, identify } = await startMail(['ada', 'bob']);
    for (const [userId, change] of [
      ['ada', () => host.setSecret('mail', 'TOKEN', toToken('second'), { userId: 'ada' })],
      ['bob', () => host.setSecret('mail', 'REGION', 'europe-west')],
    ]) {
      const processCount = host.countProcesses();
      const firstCall = identify(userId);
      await vi.waitFor(() => expect(host.countProcesses()).toBe(processCount + 1), { ...WAIT, interval: 1 });
      await change();
      expect([userId, 'second']).toContain((await firstCall).account);
    }
  });

  it("keeps one user's crash from the record and from other users", async () => {
    const { host, identify } = await startMail(['ada', 'broken']);
    expect((await callAs(host, 'broken', 'mail__s__whoami')).fault).toBe('unavailable');
    expect((await identify('ada')).account).toBe('ada');
    expect(host.record('mail')).toMatchObject({ status: 'loaded', error: null, problems: [] });
    await host.setSecret('mail', 'TOKEN', toToken('operator').replace('operator', 'broken'));
    expect((await identify('ada')).account).toBe('ada');
  });

  it('stays within maxProcesses, and stops when idle', async () => {
    const userIds = ['ada', 'bob', 'eve'];
    const { host, identify } = await startMail(userIds, { limits: { maxProcesses: 1, idleTimeoutMs: 200 } });
    const processCounts = await Promise.all(userIds.map((userId) => identify(userId).then(host.countProcesses)));
    expect(processCounts).toEqual([1, 1, 1]);
    await vi.waitFor(() => expect(host.countProcesses()).toBe(0), WAIT);
    expect((await identify('ada')).account).toBe('ada');
  });

  it("stops a deleted user's process on another replica, and deletes only that user's directory", async () => {
    const { fixture, host, identify } = await startMail(['ada', 'bob']);
    const [ada, bob] = await Promise.all(['ada', 'bob'].map(identify));
    await (await fixture.host()).deleteUser('ada');
    await vi.waitFor(() => expect(host.countProcesses()).toBe(1), WAIT);
    await vi.waitFor(() => expect([existsSync(ada.home), existsSync(bob.home)]).toEqual([false, true]), WAIT);
    expect(await listToolNames(host, 'ada')).toEqual([]);
  });

  it("keeps a user's directory when the home is opened with another store", async () => {
    const { fixture, identify } = await startMail(['ada']);
    const { home } = await identify('ada');
    const store = createSqliteStore({ path: ':memory:' });
    await (await fixture.host({ store })).deleteUser('ada');
    expect(existsSync(home)).toBe(true);
  });

  it("deletes every user's directory with the plugin's data", async () => {
    const fixture = createHostFixture();
    fixture.write('source', { ...mail, 's.mjs': mail['s.mjs'].replace('account === undefined || ', '') });
    const host = await fixture.host();
    await host.install(fixture.path('source'), { approve: () => true });
    await host.setUserScope('mail', { secrets: ['TOKEN'] });
    await host.setSecret('mail', 'TOKEN', toToken('ada'), { userId: 'ada' });
    expect(existsSync((await readJsonAs(host, 'ada', 'mail__s__whoami')).home)).toBe(true);
    await host.remove('mail', { purge: true });
    await vi.waitFor(() => expect(readdirSync(fixture.path('home/data/.users'))).toEqual([]), WAIT);
  });

  it("puts the call's trace context into _meta", async () => {
    const { host } = await startMail(['ada']);
    const traceContext = { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`, tracestate: 'acme=1' };
    const { content } = await callAs(host, 'ada', 'mail__s__trace', {}, { traceContext });
    expect(JSON.parse(content)).toMatchObject(traceContext);
  });
});

function createDefinition(server, options) {
  const names = { id: 'crm', name: 'crm', version: '1.0.0', description: '' };
  return {
    'mcp-server.json': JSON.stringify({ formatVersion: 1, ...names, server, options, access: {}, hosts: [] }),
    's.mjs': createServerScript({ argv: `return process.argv.slice(2);` }),
  };
}

const USER_OPTION = { type: 'string', scope: 'user', required: true };
const createStdioDefinition = (fields) =>
  createDefinition({ type: 'stdio', command: 'node', env: {}, ...fields }, { team: USER_OPTION });

/** Lists one tool, prompt and resource for the account of a valid token, and responds with 401 to any other. */
async function startRemoteServer() {
  const requestedPaths = [];
  const server = http.createServer(async (request, response) => {
    requestedPaths.push(request.url);
    const account = /^Bearer tok-(ada|bob)-/.exec(request.headers.authorization ?? '')?.[1];
    if (!account || request.method !== 'POST') return response.writeHead(account ? 405 : 401).end();
    const { id, method } = JSON.parse(await readText(request));
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {}, prompts: {}, resources: {} },
        serverInfo: { name: 'crm', version: '1' },
        instructions: `For ${account}.`,
      },
      'tools/list': { tools: [{ name: 'whoami', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: account }] },
      'prompts/list': { prompts: [{ name: account }] },
      'resources/list': { resources: [{ name: account, uri: `crm://${account}` }] },
      'resources/read': { contents: [{ uri: `crm://${account}`, text: account }] },
    }[method];
    const outcome = result ? { result } : { error: { code: -32601, message: 'No such method' } };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  });
  return { origin: `http://127.0.0.1:${await listen(server)}`, requestedPaths };
}

describe('a remote MCP server', () => {
  it("shows each user their own lists, and reports a rejected token as that user's not-connected", async () => {
    const { origin } = await startRemoteServer();
    const { host } = await startHost({
      crm: createAgentPlugin('crm', { s: { type: 'streamable-http', url: origin } }),
    });
    await host.setUserScope('crm', { secrets: ['MCP_S_TOKEN'] });
    for (const userId of ['ada', 'bob', 'eve']) await host.setSecret('crm', 'MCP_S_TOKEN', toToken(userId), { userId });
    expect(await callAs(host, 'eve', 'crm__s__whoami')).toMatchObject({
      fault: 'not-connected',
      problems: [{ remediation: { key: 'MCP_S_TOKEN', userId: 'eve' } }],
    });
    for (const userId of ['ada', 'bob']) {
      expect((await callAs(host, userId, 'crm__s__whoami')).content).toBe(userId);
      expect(host.mcp.listInstructions({ userId })).toMatchObject([{ text: `For ${userId}.` }]);
      expect(host.mcp.listPrompts({ userId })).toMatchObject([{ name: `crm__s__${userId}` }]);
      expect(host.mcp.listResources({ userId })).toMatchObject([{ uri: `crm://${userId}` }]);
      const { contents } = await host.mcp.readResource(`crm://${userId}`, { caller: { userId } });
      expect(contents).toMatchObject([{ text: userId }]);
    }
    expect(host.mcp.listResources()).toEqual([]);
    expect(host.record('crm')).toMatchObject({ status: 'loaded', problems: [] });
  });

  it("sends no request to a private address or another path that a user's value names", async () => {
    const { origin, requestedPaths } = await startRemoteServer();
    const createRemote = (url) =>
      createDefinition({ type: 'streamable-http', url, headers: {} }, { team: USER_OPTION });
    for (const [url, team, fault] of [
      ['http://${user_config.team}/mcp', new URL(origin).host, 'unavailable'],
      [`${origin}/teams/\${user_config.team}/mcp`, '../admin', 'not-connected'],
    ]) {
      const { host } = await startHost({ crm: createRemote(url) });
      await host.configure('crm', { team }, { userId: 'ada' });
      expect((await callAs(host, 'ada', 'crm__whoami')).fault).toBe(fault);
    }
    expect(requestedPaths).toEqual([]);
  });
});

describe("a user's value in a command line", () => {
  it('is an argument, but never an option', async () => {
    const { host } = await startHost({
      crm: createStdioDefinition({ args: ['${PLUGIN_ROOT}/s.mjs', '${user_config.team}'] }),
    });
    await host.configure('crm', { team: 'sales' }, { userId: 'ada' });
    await host.configure('crm', { team: '--admin' }, { userId: 'eve' });
    expect(await readJsonAs(host, 'ada', 'crm__argv')).toEqual(['sales']);
    expect(await callAs(host, 'eve', 'crm__argv')).toMatchObject({
      fault: 'not-connected',
      problems: [{ remediation: { action: 'configure', key: 'team' } }],
    });
  });

  it.each([
    { args: ['${PLUGIN_ROOT}/s.mjs'], env: { NODE_OPTIONS: '${user_config.team}' } },
    { args: ['--title=${user_config.team}', '${PLUGIN_ROOT}/s.mjs'] },
    { command: 'sh', args: ['-c', 'server ${user_config.team}'] },
  ])('is rejected in %j', async (fields) => {
    const { host } = await startHost({ crm: createStdioDefinition(fields) });
    expect(host.record('crm')).toMatchObject({
      status: 'error',
      error: expect.stringMatching(/cannot (set|be per user)/),
    });
  });

  it("is rejected as the operator's choice of a runtime variable", async () => {
    const { host } = await startMail([]);
    await expect(host.setUserScope('mail', { secrets: ['NODE_OPTIONS'] })).rejects.toMatchObject({
      code: 'invalid-option',
    });
    await expect(host.setUserScope('mail', { settings: ['absent'] })).rejects.toMatchObject({
      code: 'invalid-setting',
    });
    expect(await host.getUserScope('mail')).toEqual({ secrets: ['TOKEN'], settings: [], process: false });
  });
});

describe('a code plugin with a process for each user', () => {
  const notes = createToolPlugin(
    'acme.notes',
    {
      count: `api.state.set('count', (api.state.get('count') ?? 0) + 1);
        return { memory: ++callCount, state: api.state.get('count'), dataDir: api.dataDir, messages };`,
    },
    {
      top: 'let callCount = 0; const messages = [];',
      setup: `api.on('error', ({ caller }) => messages.push(caller?.userId ?? 'nobody'));`,
      permissions: ['tools', 'events'],
    },
  );
  const count = (host, userId) => readJsonAs(host, userId, 'acme_notes_count');

  it('separates memory, api.state, files and events, and deleteUser deletes them', async () => {
    const { fixture, host } = await startHost({ notes });
    await host.setUserScope('acme.notes', { process: true }, { actor: 'root' });
    expect((await host.listAuditEntries({ pluginId: 'acme.notes' })).entries).toMatchObject([
      { action: 'setUserScope', actor: 'root', changes: [{ path: 'userScope.process', after: true }] },
    ]);
    await count(host, 'ada');
    host.emit({ type: 'error', message: 'Failed.', caller: { userId: 'ada' } });
    const [ada, bob, shared] = await Promise.all(['ada', 'bob', undefined].map((userId) => count(host, userId)));
    expect([ada, bob, shared]).toMatchObject([
      { memory: 2, state: 2, messages: ['ada'] },
      { memory: 1, state: 1, messages: [] },
      { memory: 1, state: 1, messages: [] },
    ]);
    expect(new Set([ada.dataDir, bob.dataDir, shared.dataDir]).size).toBe(3);

    await host.deleteUser('ada');
    expect(existsSync(ada.dataDir)).toBe(false);
    expect(await count(host, 'ada')).toMatchObject({ memory: 1, state: 1 });
    expect(await count(await fixture.host(), 'bob')).toMatchObject({ memory: 1, state: 2 });
  });

  it('is a host option, which inline isolation cannot satisfy', async () => {
    const { fixture, host } = await startHost({ notes }, { processPerUser: ['acme.notes'] });
    expect([await count(host, 'ada'), await count(host, 'bob')]).toMatchObject([{ memory: 1 }, { memory: 1 }]);
    const inlineHost = await fixture.host({ processPerUser: true, isolation: 'inline' });
    expect(inlineHost.record('acme.notes').status).toBe('error');
  });
});
