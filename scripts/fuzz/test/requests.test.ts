// Requests reach a real host in this process. No sample names a URL, so no request opens a connection.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough, Readable } from 'node:stream';
import { createPluginHost, HostError } from '@dev3d/host';
import { createApi } from '@dev3d/server';
import { serveMcpStdio } from '@dev3d/server/mcp';
import { afterAll, beforeAll } from 'vitest';
import { HostApiError } from '../../../packages/host/src/runtime/mcp/host-api/request.js';
import { routeRequest } from '../../../packages/host/src/runtime/mcp/host-api/routes.js';
import { COMPLETION_REQUEST } from '../../../packages/host/src/services/request-parsers.js';
import { createSessionState } from '../../../packages/host/src/services/state/session-state.js';
import { StateCollection } from '../../../packages/host/src/services/state/state-collection.js';
import { createDataPlugin, createToolPlugin } from '../../../packages/host/test/fixture.js';
import { fuzzParser } from './fuzz-parser.js';
import { writeFiles } from './readers.js';

const TOKEN = 'a'.repeat(32);
const ORIGIN = 'http://localhost';
const DEEP_ARRAY = `${'['.repeat(30_000)}${']'.repeat(30_000)}`;

const root = mkdtempSync(join(tmpdir(), 'dev3d-fuzz-'));
writeFiles(join(root, 'plugins/kit'), createToolPlugin('acme.kit', { echo: 'return 1;' }));
writeFiles(
  join(root, 'plugins/data'),
  createDataPlugin('acme.data', {
    settings: Object.entries({ string: '', number: 0, list: [], path: '' }).map(([type, value]) => ({
      key: type,
      label: type,
      type,
      default: value,
    })),
    secrets: [{ key: 'token', label: 'Token' }],
  }),
);
writeFiles(join(root, 'files'), { 'a.txt': '' });
const host = createPluginHost({
  home: join(root, 'home'),
  pluginsDir: join(root, 'plugins'),
  workspaceRoot: join(root, 'plugins'),
  log: () => undefined,
});
const api = createApi({ host, token: TOKEN, allowInstall: true });
beforeAll(() => api.load());
afterAll(async () => {
  await api.close();
  await host.close();
  rmSync(root, { recursive: true });
});

/** Throws for status 500, which means that a reader threw a raw error. */
async function sendRequest(method, path, body, headers) {
  const init = { method, body, headers: { host: 'localhost', authorization: `Bearer ${TOKEN}`, ...headers } };
  const response = await api.fetch(new Request(ORIGIN + path, init));
  const text = await response.text();
  if (response.status === 500) throw new Error(text);
  return { status: response.status, text };
}

// Without an agent, its routes respond with 501 after they have read the request.
for (const [route, sample, expectedStatus = 200] of [
  ['POST /api/tools/acme_kit_echo/call', { arguments: { a: [1] }, timeoutMs: 9_000, caller: { userId: 'a' } }],
  [
    'PATCH /api/plugins/acme.data/settings',
    { values: { string: 'a', number: 1, list: ['a'], path: join(root, 'files') } },
  ],
  ['PUT /api/plugins/acme.data/secrets/token', { value: 'hunter22', env: 'TOKEN' }],
  ['POST /api/plugins/acme.data/grant', { workspace: 'read', read: ['/srv/a'], network: ['a.test'], env: ['TZ'] }],
  ['PATCH /api/plugins/acme.data/limits', { values: { callMs: 9_000 } }],
  ['PATCH /api/plugins/acme.data/scope', { secrets: [], settings: ['string'] }, 400],
  ['POST /api/oauth/complete', { callbackUrl: `${ORIGIN}/?state=a&code=b` }, 400],
  ['POST /api/install/preview', { bundle: btoa('not a bundle') }, 400],
  ['POST /api/runs', { brief: 'a', allow: ['write'], budgetUsd: 1, tags: ['a'] }, 501],
]) {
  const [method, path] = route.split(' ');
  fuzzParser(`the body of ${route}`, {
    samples: [sample],
    fixedInputs: [
      '',
      'null',
      DEEP_ARRAY,
      JSON.stringify(sample).replace(/(?<=:)(?:\[[^\]]*\]|"[^"]*"|\d+)/, DEEP_ARRAY),
    ],
    parse: async (body) => (await sendRequest(method, path, body)).status === expectedStatus,
  });
}

for (const path of [
  'plugins/acme.data/logs',
  'tools/search?q=echo&limit=5',
  'user/plugins/acme.data?userId=a',
  'schedules?pluginId=acme.kit',
  `audit?pluginId=acme.data&userId=a&limit=5&cursor=${'f'.repeat(28)}`,
]) {
  fuzzParser(`the URL of GET /api/${path.split('?')[0]}`, {
    samples: [path],
    parse: async (text) => (await sendRequest('GET', `/api/${text}`)).status === 200,
  });
}

fuzzParser('the audit cursor', {
  samples: ['f'.repeat(28)],
  errorClass: HostError,
  parse: (cursor) => host.listAuditEntries({ cursor, pluginId: 'acme.data', limit: 2 }),
});

const RPC_INTERNAL_ERROR = -32_603;
const REVISION = '2026-07-28';
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': REVISION,
  'io.modelcontextprotocol/clientCapabilities': {},
};
const createRpcRequest = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });
const createToolCall = (_meta) => createRpcRequest('tools/call', { name: 'acme_kit_echo', arguments: { a: 1 }, _meta });
const INITIALIZE = createRpcRequest('initialize', {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'a', version: '1' },
});
const RPC_TARGET = {
  samples: [
    createToolCall({ progressToken: 1, traceparent: 'a' }),
    createRpcRequest('tools/list', {}),
    createRpcRequest('resources/read', { uri: 'skill://a/b' }),
    createRpcRequest('prompts/get', { name: 'a', arguments: { a: 'b' } }),
    createRpcRequest('prompts/list', { cursor: 'a' }),
  ],
  fixedInputs: ['', 'null', '[]', DEEP_ARRAY, JSON.stringify(createToolCall()).replace('"a":1', `"a":${DEEP_ARRAY}`)],
};

function assertNoInternalError(text) {
  if (text.includes(`"code":${RPC_INTERNAL_ERROR}`)) throw new Error(text);
}

async function sendRpcRequest(body, headers) {
  const mediaTypes = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const { status, text } = await sendRequest('POST', '/mcp', body, { ...mediaTypes, ...headers });
  assertNoInternalError(text);
  return status === 200;
}

fuzzParser('a JSON-RPC request over HTTP', {
  ...RPC_TARGET,
  samples: [...RPC_TARGET.samples, INITIALIZE],
  parse: sendRpcRequest,
});

fuzzParser(`a JSON-RPC request of revision ${REVISION} over HTTP`, {
  samples: [createToolCall(ENVELOPE)],
  parse: (body) =>
    sendRpcRequest(body, { 'mcp-protocol-version': REVISION, 'mcp-method': 'tools/call', 'mcp-name': 'acme_kit_echo' }),
});

fuzzParser('a JSON-RPC request over stdio', {
  ...RPC_TARGET,
  async parse(line) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    const { closed } = serveMcpStdio(host, { input, output });
    const lines = createInterface({ input: output })[Symbol.asyncIterator]();
    input.write(`${JSON.stringify(INITIALIZE)}\n`);
    await lines.next();
    input.end(`{"jsonrpc":"2.0","method":"notifications/initialized"}\n${line}\n`);
    await closed;
    output.end();
    const responses = await Array.fromAsync(lines);
    assertNoInternalError(responses.join());
    return responses.length > 0;
  },
});

const STORE_PATH = '/api/plugin-host/store';
const state = createSessionState({
  store: host.store,
  storageKey: 'octipus',
  sharedCollection: new StateCollection(host.store, 'fuzz-state'),
  stateBytes: 2 ** 20,
});

function sendHostApiRequest(method, path, body = '') {
  const request = Object.assign(Readable.from([Buffer.from(body)]), { method });
  const grant = { scopes: ['store:read', 'store:write', 'model:complete'], signal: new AbortController().signal };
  return routeRequest(request, new URL(ORIGIN + path), grant, {
    getState: () => state,
    callService: ({ args }) => ({ text: COMPLETION_REQUEST(args[0], 'request').messages[0].text, model: 'a' }),
    maxBodyBytes: 2 ** 20,
  });
}

fuzzParser("an entry for Octipus's store", {
  samples: [{ value: { a: ['b'] } }],
  fixedInputs: ['null', '{"value":1,"ifVersion":1e308}', `{"value":${DEEP_ARRAY}}`],
  errorClass: HostApiError,
  async parse(body) {
    await sendHostApiRequest('PUT', `${STORE_PATH}/a`, body);
    return JSON.stringify(await sendHostApiRequest('GET', `${STORE_PATH}/a`));
  },
});

fuzzParser("a URL of Octipus's store", {
  samples: ['/b%2Fc', '?prefix=b&limit=5'],
  fixedInputs: ['/%zz', '/%ff', '/__proto__', '?limit=1e999'],
  errorClass: HostApiError,
  async parse(suffix) {
    if (suffix.startsWith('/')) await sendHostApiRequest('PUT', STORE_PATH + suffix, '{"value":1}');
    return sendHostApiRequest('GET', STORE_PATH + suffix);
  },
});

fuzzParser("a completion request of Octipus's host API", {
  samples: [{ system: 'a', prompt: 'b', maxTokens: 5 }],
  errorClass: HostApiError,
  parse: (body) => sendHostApiRequest('POST', '/api/plugin-host/model/complete', body),
});
