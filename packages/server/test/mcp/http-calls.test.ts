import { describe, expect, it } from 'vitest';
import { createServerPlugin } from '../../../host/test/mcp-servers.js';
import { createToolPlugin } from '../fixture.js';
import { createUsersFixture } from '../users-fixture.js';

const MEDIA_TYPES = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const CAPABILITIES_KEY = 'io.modelcontextprotocol/clientCapabilities';
const ENVELOPE = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', [CAPABILITIES_KEY]: {} };
const INTERNAL_ERROR_CODE = -32603;
const SAMPLING_PARAMS = { maxTokens: 5, messages: [], tools: [] };

const PLUGINS = {
  kit: createToolPlugin('acme.kit', {
    echo: 'return args.text;',
    fail: "throw new Error('expected failure');",
    count: "ctx.progress({ done: 1, total: 2 }); return 'counted';",
    wait: "ctx.progress({ done: 0 }); await new Promise((resolve) => ctx.signal.addEventListener('abort', resolve));",
    hang: "await new Promise((resolve) => ctx.signal.addEventListener('abort', resolve));",
  }),
};

const parseMessages = (text) =>
  (text.startsWith('{') ? [text] : (text.match(/(?<=^data: ).+/gm) ?? [])).map((json) => JSON.parse(json));

const readMessages = async (stream) => parseMessages((await stream.toArray()).join(''));

/** Returns the headers and `_meta` with which a client of each kind calls the tool `name`. */
async function createClientState(client, kind) {
  if (kind === 'sessionless') return () => ({ headers: MEDIA_TYPES });
  if (kind === '2026') {
    const headers = { ...MEDIA_TYPES, 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call' };
    return (name) => ({ headers: { ...headers, 'mcp-name': name }, _meta: ENVELOPE });
  }
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const { headers } = await client.send(
    'POST /mcp',
    { jsonrpc: '2.0', id: 0, method: 'initialize', params },
    MEDIA_TYPES,
  );
  return () => ({ headers: { ...MEDIA_TYPES, 'mcp-session-id': headers['mcp-session-id'] } });
}

async function startClient(kind, plugins = PLUGINS) {
  const { host, alice, runningServer } = await createUsersFixture(plugins, { drainMs: 0 });
  const faults = [];
  host.observe({ call: ({ fault }) => faults.push(fault) });
  const getState = await createClientState(alice, kind);
  const createRequest = (name, { id = 1, params, meta, headers } = {}) => {
    const state = getState(name);
    const _meta = meta ? { ...state._meta, ...meta } : state._meta;
    const message = { jsonrpc: '2.0', id, method: 'tools/call', params: { name, _meta, ...params } };
    return ['POST /mcp', message, { ...state.headers, ...headers }];
  };
  async function call(name, options) {
    const { status, text } = await alice.send(...createRequest(name, options));
    return { status, messages: parseMessages(text) };
  }
  /** The fast path leaves a request with an unknown parameter to the SDK. */
  async function callBothWays(name, options = {}) {
    const reply = await call(name, options);
    expect(reply).toEqual(await call(name, { ...options, params: { ...options.params, unknown: true } }));
    return reply;
  }
  const openCall = (name, options) => alice.open(...createRequest(name, options));
  return { alice, runningServer, faults, call, callBothWays, openCall, headers: getState('').headers };
}

describe.each(['session', 'sessionless', '2026'])('a tool call of a %s client over HTTP', (kind) => {
  it("gets the same response as from the SDK's dispatch", async () => {
    const { callBothWays } = await startClient(kind);
    for (const text of ['short', 'é "😀"\n'.repeat(30_000)]) {
      const { messages } = await callBothWays('acme_kit_echo', { params: { arguments: { text } } });
      expect(messages[0].result.content[0].text === text).toBe(true);
    }
    for (const name of ['acme_kit_fail', 'acme_kit_missing'])
      expect((await callBothWays(name)).messages).toMatchObject([{ result: { isError: true } }]);
    expect((await callBothWays('acme_kit_count', { meta: { progressToken: 'p' } })).messages).toMatchObject([
      { params: { progressToken: 'p', progress: 1 } },
      { result: { content: [{ text: 'counted' }] } },
    ]);
    for (const invalidOptions of [
      { id: null },
      { meta: { progressToken: {} } },
      { meta: { ...ENVELOPE, [CAPABILITIES_KEY]: { sampling: 1 } } },
      { meta: { ...ENVELOPE, 'io.modelcontextprotocol/protocolVersion': '2027-01-01' } },
      { meta: { ...ENVELOPE, 'io.modelcontextprotocol/clientInfo': { name: 1 } } },
      { meta: { ...ENVELOPE, 'io.modelcontextprotocol/logLevel': 'loud' } },
      { headers: { 'content-type': 'text/plain' } },
      { headers: { 'mcp-protocol-version': '1999-01-01' } },
      { headers: kind === '2026' ? { 'mcp-name': 'other' } : { accept: 'application/json' } },
      { headers: kind === '2026' ? { 'mcp-method': 'tools/list' } : { 'mcp-session-id': 'unknown' } },
    ])
      expect((await callBothWays('acme_kit_count', invalidOptions)).status).toBeGreaterThanOrEqual(400);
  });

  it('gets headers while it runs, and is cancelled by a disconnect only without a session', async () => {
    const { alice, call, openCall, faults, headers } = await startClient(kind);
    const stream = await openCall('acme_kit_hang', { id: 'slow' });
    expect(stream.headers['content-type']).toBe('text/event-stream');
    stream.destroy();
    if (kind === 'session') {
      await call('acme_kit_count');
      expect(faults).toEqual([undefined]);
      await alice.send('DELETE /mcp', undefined, headers);
    }
    await expect.poll(() => faults.at(-1)).toBe('cancelled');
  });

  it('gets an error response when the server stops', async () => {
    const { runningServer, openCall } = await startClient(kind);
    const messages = readMessages(await openCall('acme_kit_wait', { meta: { progressToken: 'p' } }));
    await runningServer.close();
    expect((await messages).at(-1)).toMatchObject({ id: 1, error: { code: INTERNAL_ERROR_CODE } });
  });
});

describe.each([
  ['the fast path', {}],
  ['the SDK', { unknown: true }],
])('a running request that %s dispatched in a session', (_, params) => {
  async function startCall() {
    const client = await startClient('session');
    const stream = await client.openCall('acme_kit_wait', { params, meta: { progressToken: 'p' } });
    return { ...client, messages: readMessages(stream) };
  }

  it('gets an error response when the session ends', async () => {
    const { alice, headers, messages } = await startCall();
    await alice.send('DELETE /mcp', undefined, headers);
    expect((await messages).at(-1)).toMatchObject({ id: 1, error: { code: INTERNAL_ERROR_CODE } });
  });

  it('ends its stream without a response when the client cancels it', async () => {
    const { alice, headers, messages } = await startCall();
    const cancellation = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } };
    await alice.send('POST /mcp', cancellation, headers);
    expect((await messages).filter((message) => 'id' in message)).toEqual([]);
  });

  it('keeps its session while an idle one can be evicted', async () => {
    const { alice, call, headers, messages } = await startCall();
    for (let index = 0; index < 17; index++) await createClientState(alice, 'session');
    expect((await call('acme_kit_count', { id: 2 })).status).toBe(200);
    await alice.send('DELETE /mcp', undefined, headers);
    await messages;
  });
});

it('admits a cancellation from a user at the limit of open requests, and frees that request', async () => {
  const { alice, call, headers } = await startClient('session');
  const pendingCalls = Array.from({ length: 65 }, (_, id) => call('acme_kit_hang', { id }));
  const rejected = await Promise.race(pendingCalls.map(async (pending, id) => ({ id, ...(await pending) })));
  expect(rejected.status).toBe(429);
  const requestId = rejected.id === 0 ? 1 : 0;
  const cancellation = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } };
  expect((await alice.send('POST /mcp', cancellation, headers)).status).toBe(202);
  expect(await pendingCalls[requestId]).toEqual({ status: 200, messages: [] });
  expect((await call('acme_kit_count', { id: 'next' })).status).toBe(200);
  await alice.send('DELETE /mcp', undefined, headers);
  await Promise.all(pendingCalls);
});

it('sends sampling with tools only to a 2026 client that declares them', async () => {
  const sample = `send({ id: 's', method: 'sampling/createMessage', params: ${JSON.stringify(SAMPLING_PARAMS)} }); return new Promise(() => {});`;
  const plugins = { a: createServerPlugin('a', { sample }), b: createServerPlugin('b', { sample }) };
  const { call } = await startClient('2026', plugins);
  expect(await call('a__s__sample', { meta: { [CAPABILITIES_KEY]: { sampling: {} } } })).toMatchObject({
    messages: [{ error: { data: { requiredCapabilities: { sampling: { tools: {} } } } } }],
  });
  expect(await call('b__s__sample', { meta: { [CAPABILITIES_KEY]: { sampling: { tools: {} } } } })).toMatchObject({
    messages: [{ result: { resultType: 'input_required' } }],
  });
});
