import { describe, expect, it, vi } from 'vitest';
import { createCodePlugin, createHostFixture, startHost } from '../../../host/test/fixture.js';
import {
  createAgentPlugin,
  createNodeServer,
  createServerPlugin,
  createServerScript,
  createSkillFile,
} from '../../../host/test/mcp-servers.js';
import { connect, startHttpServer } from './clients.js';

const STDIO = { sdk: 'v1', transportName: 'stdio' };

/** Adds `requestClient`, and methods that replace or extend those of `createServerScript`. */
const createScriptHeader = (methods = '{}') => `
  const resolveById = new Map();
  const requestClient = (method, params) => new Promise((resolve) => {
    const id = 's' + resolveById.size;
    resolveById.set(id, resolve);
    send({ id, method, params });
  });
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, result, error } = JSON.parse(line);
    if (!method) resolveById.get(id)(result ?? error);
  });
  queueMicrotask(() => Object.assign(methods, ${methods}));`;

const ELICIT = `return requestClient('elicitation/create', { message: 'Who?', requestedSchema: {
  type: 'object', properties: { age: { type: 'integer' }, color: { type: 'string', enum: ['red'], default: 'red' } } } });`;
const SAMPLE = `return requestClient('sampling/createMessage', { maxTokens: 5, messages: [{ role: 'user', content: { type: 'text', text: 'Hi' } }] });`;

const createNotesPlugin = (name) =>
  createServerPlugin(
    name,
    {
      link: "return { raw: { content: [{ type: 'resource_link', uri: 'notes://a', name: 'a' }] } };",
      update:
        "if (receivedMethods.includes('resources/subscribe')) send({ method: 'notifications/resources/updated', params: { uri: 'notes://a' } }); return '';",
    },
    {
      top: createScriptHeader(`{
        initialize: () => ({ protocolVersion: '2025-11-25', instructions: 'Be brief.', capabilities: { tools: {}, prompts: {}, resources: { subscribe: true } } }),
        'prompts/list': () => ({ prompts: [{ name: 'greet', title: null }], nextCursor: '' }),
        'resources/list': ({ cursor }) => cursor === '' ? { resources: [{ uri: 'notes://a', name: 'a' }] } : { resources: [], nextCursor: '' },
        'resources/templates/list': () => ({ resourceTemplates: [{ uriTemplate: 'notes://${name}/{id}', name: 'note' }] }),
        'resources/read': ({ uri }) => ({ contents: [{ uri, blob: btoa('${name} ' + (process.env.TOKEN ?? uri)) }] }),
        'resources/subscribe': () => ({}),
      }`),
    },
  );

describe('tools', () => {
  it('passes on metadata and content blocks, and decodes text for a model', async () => {
    const metadata = {
      title: 'Files',
      outputSchema: { type: 'object' },
      annotations: { readOnlyHint: true, idempotentHint: true },
      _meta: { ui: { resourceUri: 'ui://view' } },
    };
    const raw = {
      content: [
        { type: 'audio', mimeType: 'audio/wav', data: 'AAAA' },
        { type: 'resource', resource: { uri: 'repo:///a', blob: btoa('the body') } },
      ],
      structuredContent: {},
      _meta: { trace: 1 },
    };
    const listed = {
      get: metadata,
      invalid: { annotations: 7, outputSchema: { type: 'object', properties: { a: { $ref: '#/absent' } } } },
    };
    const { host } = await startHost({
      p: createServerPlugin('kit', { get: `return { raw: ${JSON.stringify(raw)} };`, invalid: '' }, { listed }),
    });
    const { client, call } = await connect(host, STDIO);
    expect((await client.listTools()).tools).toMatchObject([
      metadata,
      { name: 'kit__s__invalid' },
      { name: 'dev3d-problems' },
    ]);
    expect(await call('kit__s__get')).toEqual(raw);
    expect((await host.callTool('kit__s__get')).content).toContain('the body');
  });

  it('sends only what a guard left of a result', async () => {
    const guard = createCodePlugin(
      'acme.guard',
      `export function activate(api) { api.hook('tool.after', ({ args }) => (args.keep ? {} : { result: { ok: true, content: 'Removed.' } })); }`,
      { permissions: ['agents'] },
    );
    const get = "return { raw: { content: [{ type: 'text', text: 'a' }, { type: 'text', text: 'b' }] } };";
    const { host } = await startHost({ guard, p: createServerPlugin('kit', { get }) });
    expect((await (await connect(host, STDIO)).call('kit__s__get')).content).toEqual([
      { type: 'text', text: 'Removed.' },
    ]);
    expect((await host.callTool('kit__s__get', { keep: true })).mcp.content).toHaveLength(2);
  });

  it('offers tools with schemas as real servers write them', async () => {
    const schemas = [
      null,
      { type: 'object', properties: null, required: null },
      { type: 'object', properties: [] },
      { $schema: 'http://json-schema.org/draft-04/schema#', type: 'object' },
      { type: 'object', properties: { limit: { $ref: '#/components/schemas/Limit' } } },
      { type: 'object', properties: { limit: { minimum: 0, exclusiveMinimum: true, required: true } } },
      { type: 'object', properties: { limit: { type: 'integer' } } },
    ];
    const listed = Object.fromEntries(schemas.map((inputSchema, index) => [`t${index}`, { inputSchema }]));
    const tools = Object.fromEntries([...Object.keys(listed), 'task'].map((name) => [name, 'return args;']));
    listed.task = { execution: { taskSupport: 'required' } };
    const { host } = await startHost({ p: createServerPlugin('kit', tools, { listed }) });
    const { call, toolNames } = await connect(host, STDIO);
    expect(await toolNames()).toEqual([...schemas.map((_schema, index) => `kit__s__t${index}`), 'dev3d-problems']);
    for (const index of schemas.keys())
      expect((await call(`kit__s__t${index}`, { limit: '5' })).content[0].text).toBe('{"limit":"5"}');
    expect((await host.callTool('kit__s__t6', { limit: 'five' })).fault).toBe('invalid-arguments');
    expect(host.record('kit').warnings).toEqual([
      expect.stringContaining('"task"'),
      expect.stringContaining('t3, t4, t5'),
    ]);
  });
});

describe('resources and prompts', () => {
  it('are listed from the cache on a later start, with no process', async () => {
    const fixture = createHostFixture({ p: createNotesPlugin('kit') });
    await (await fixture.host()).close();
    const host = await fixture.host({ start: 'lazy' });
    const { client } = await connect(host, STDIO);
    expect(client.getInstructions()).toContain('Be brief.');
    expect((await client.listPrompts()).prompts).toEqual([{ name: 'kit__s__greet' }]);
    expect((await client.listResources()).resources).toEqual([{ uri: 'notes://a', name: 'a' }]);
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(1);
    expect(host.record('kit').running).toBe(false);
  });

  it('qualifies a URI that two servers have, redacts blobs, and resubscribes after a restart', async () => {
    const { host } = await startHost({ a: createNotesPlugin('one'), b: createNotesPlugin('two') });
    const readText = async (uri) => atob((await host.mcp.readResource(uri)).contents[0].blob);
    const uri = 'dev3d://servers/two/s/notes://a';
    expect(host.mcp.listResources().map((resource) => resource.uri)).toEqual(['dev3d://servers/one/s/notes://a', uri]);
    expect((await host.callTool('two__s__link')).mcp.content[0].uri).toBe(uri);
    expect([await readText(uri), await readText('notes://one/7')]).toEqual(['two notes://a', 'one notes://one/7']);
    await expect(readText('notes://a')).rejects.toMatchObject({ code: -32602 });

    const onUpdate = vi.fn();
    await host.mcp.subscribeToResource(uri, onUpdate);
    await host.setSecret('two', 'TOKEN', 'a-long-secret-value');
    expect(await readText(uri)).toBe('two [secret]');
    await host.callTool('two__s__update');
    expect(onUpdate.mock.calls).toEqual([[uri]]);
  });

  it("reads a skill's files, and no file outside its directory", async () => {
    const { host } = await startHost({
      p: createAgentPlugin('kit', undefined, { ...createSkillFile('pdf'), 'skills/pdf/references/api.md': 'API' }),
    });
    const { client } = await connect(host, STDIO);
    const readFile = (path) => client.readResource({ uri: `dev3d://skills/kit/pdf/${path}` });
    expect((await readFile('references/api.md')).contents[0].text).toBe('API');
    await expect(readFile('..%2F..%2Fplugin.json')).rejects.toThrow(/outside/);
  });
});

describe("a server's request", () => {
  it('goes to the bound services if the call has no client', async () => {
    const { host } = await startHost({
      p: createServerPlugin('kit', { elicit: ELICIT, sample: SAMPLE }, { top: createScriptHeader() }),
    });
    const callTool = async (name) =>
      JSON.parse((await host.callTool(`kit__s__${name}`, {}, { caller: { userId: 'ann' } })).content);
    expect(await callTool('elicit')).toMatchObject({ code: -32601 });
    const complete = vi.fn(async () => ({ text: 'Hello', model: 'm' }));
    host.bind({
      models: { complete },
      prompts: { ask: async ({ questions }) => ({ age: questions[0].options[0].value, 'age:text': '7' }) },
    });
    expect(await callTool('elicit')).toEqual({ action: 'accept', content: { age: 7, color: 'red' } });
    await host.grant('kit', { sampling: true });
    expect(await callTool('sample')).toMatchObject({ content: { text: 'Hello' }, model: 'm' });
    expect(complete.mock.calls[0][1]).toMatchObject({ pluginId: 'kit', caller: { userId: 'ann' } });
  });

  it("needs the sampling grant for the application's models, and none for the calling client", async () => {
    const sample = `const { content } = await (async () => { ${SAMPLE} })();
      if (!content) throw new Error('Sampling failed.');
      return content.text;`;
    const { host } = await startHost({ p: createServerPlugin('kit', { sample }, { top: createScriptHeader() }) });
    const complete = vi.fn(async () => ({ text: 'Hello', model: 'm' }));
    host.bind({ models: { complete } });
    const remediation = { action: 'grant', pluginId: 'kit', access: { sampling: true } };
    const denial = {
      ok: false,
      content: expect.stringContaining('dev3d grant kit --sampling'),
      problems: [{ code: 'access-denied', remediation }],
    };
    expect(await host.callTool('kit__s__sample')).toMatchObject(denial);
    const handleRequest = async () => ({ role: 'assistant', model: 'c', content: { type: 'text', text: 'Client' } });
    const mcpClient = { id: 'ann', capabilities: { sampling: {} }, handleRequest };
    expect((await host.callTool('kit__s__sample', {}, { mcpClient })).content).toBe('Client');

    await host.grant('kit', remediation.access);
    expect((await host.callTool('kit__s__sample')).content).toBe('Hello');
    await host.revoke('kit', remediation.access);
    await host.grant('kit', { trust: true });
    expect(await host.callTool('kit__s__sample')).toMatchObject(denial);
    expect(complete).toHaveBeenCalledOnce();
  });

  it("does not count against the call's timeout while the client responds", async () => {
    const plugin = createServerPlugin('kit', { elicit: ELICIT }, { top: createScriptHeader() });
    const { host } = await startHost(
      { a: plugin, b: createServerPlugin('other', { hang: 'return new Promise(() => {});' }) },
      { limits: { callMs: 1_500 } },
    );
    // The response waits for a later call to time out, so the first call has outlived callMs.
    const handleRequest = async () => ({ action: 'decline', fault: (await host.callTool('other__s__hang')).fault });
    const mcpClient = { id: 'ann', capabilities: { elicitation: {} }, handleRequest };
    expect((await host.callTool('kit__s__elicit', {}, { mcpClient })).content).toBe(
      '{"action":"decline","fault":"timeout"}',
    );
  });

  it('reaches no client while the calls of two clients could have caused it', async () => {
    const tools = {
      elicit: ELICIT,
      block:
        "send({ method: 'notifications/message', params: { level: 'info', data: 'blocked' } }); return new Promise((resolve) => (globalThis.release = resolve));",
      release: "release(''); return '';",
    };
    const { host } = await startHost({
      p: createAgentPlugin(
        'kit',
        { s: createNodeServer('s.mjs') },
        { 's.mjs': createServerScript(tools, { top: createScriptHeader() }) },
      ),
    });
    const options = {
      sdk: 'v2',
      transportName: 'HTTP',
      capabilities: { elicitation: {} },
      server: await startHttpServer(host),
    };
    const [first, second] = [await connect(host, options), await connect(host, options)];
    const handlers = [first, second].map(({ client }) => {
      const handler = vi.fn(() => ({ action: 'decline' }));
      client.setRequestHandler('elicitation/create', handler);
      return handler;
    });
    const getRequestCounts = () => handlers.map(({ mock }) => mock.calls.length);

    await second.call('kit__s__elicit');
    expect(getRequestCounts()).toEqual([0, 1]);
    const blockedCall = second.call('kit__s__block');
    await expect.poll(() => second.received.logs).toEqual(['info blocked']);
    expect(JSON.parse((await first.call('kit__s__elicit')).content[0].text)).toEqual({
      code: -32601,
      message: expect.stringContaining('calls from several clients'),
    });
    expect(getRequestCounts()).toEqual([0, 1]);
    await second.call('kit__s__release');
    await blockedCall;
    await first.call('kit__s__elicit');
    expect(getRequestCounts()).toEqual([1, 1]);
    expect(first.received.logs).toEqual([]);
  });
});
