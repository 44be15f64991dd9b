import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { parseExactJson } from '@dev3d/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runAnthropicCalls, runOpenAiCalls } from '../../host/src/llm/index.js';
import { createAgentPlugin, createNodeServer, createServerPlugin } from '../../host/test/mcp-servers.js';
import { createCodePlugin, createHostFixture, startHost, listen, createToolPlugin } from '../../host/test/fixture.js';
import { createApi } from '../src/index.js';
import { createMcpHandler, serveMcpStdio } from '../src/mcp/index.js';

const ID = '7205759403792793601';
const NEXT_ID = '7205759403792793602';
const MAX_INT64 = '9223372036854775807';
const ARGS = `{"id":${ID},"amount":0.12345678901234567890}`;

/** An MCP server that works on text, so that it rounds nothing itself. Its tool returns its arguments. */
function createResponse(line) {
  const { id, method } = JSON.parse(line);
  const schema = '{"type":"object","properties":{"id":{"type":"integer","maximum":9223372036854775807}}}';
  const results = {
    initialize: '{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"t","version":"1"}}',
    'tools/list': `{"tools":[{"name":"echo","inputSchema":${schema}}]}`,
    'tools/call': `{"content":[],"structuredContent":${/"arguments":(\{.*?\})/.exec(line)?.[1]}}`,
  };
  const outcome = results[method] ? `"result":${results[method]}` : '"error":{"code":-32601,"message":"Not found"}';
  return id === undefined ? '' : `{"jsonrpc":"2.0","id":${JSON.stringify(id)},${outcome}}`;
}

const createEchoPlugin = () =>
  createAgentPlugin(
    'db',
    { s: createNodeServer('s.mjs') },
    {
      's.mjs': `import { createInterface } from 'node:readline';
        createInterface({ input: process.stdin }).on('line', (line) => console.log((${createResponse})(line)));`,
    },
  );

const createGuardPlugin = (hooks) =>
  createCodePlugin('acme.guard', `export function activate(api) { ${hooks} }`, { permissions: ['agents'] });

const createRequest = (method, params) => `{"jsonrpc":"2.0","id":${NEXT_ID},"method":"${method}","params":${params}}`;
const ENVELOPE = `"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}`;

describe.each(['2025', '2026'])('an MCP client of %s', (revision) => {
  const transports = {
    stdio(host) {
      const [input, output] = [new PassThrough(), new PassThrough()];
      onTestFinished(serveMcpStdio(host, { input, output }).close);
      const lines = createInterface({ input: output })[Symbol.asyncIterator]();
      return async (request) => (input.write(`${request}\n`), (await lines.next()).value);
    },
    HTTP(host) {
      const handler = createMcpHandler(host);
      onTestFinished(handler.close);
      return async (body) => {
        const { method, params } = JSON.parse(body);
        const headers = {
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
          ...(revision === '2026' && { 'mcp-protocol-version': '2026-07-28', 'mcp-method': method }),
          ...(params.name && { 'mcp-name': params.name }),
        };
        return (await handler.fetch(new Request('http://localhost/mcp', { method: 'POST', headers, body }))).text();
      };
    },
  };

  it.each(['stdio', 'HTTP'])('gets every digit of ids, schemas and results over %s', async (transport) => {
    const fixture = createHostFixture({ db: createEchoPlugin() });
    await (await fixture.host()).close();
    // The second host lists the schema from the index.
    const send = transports[transport](await fixture.host({ start: 'lazy' }));
    const meta = `"_meta":{${revision === '2026' ? ENVELOPE : ''}}`;

    expect(await send(createRequest('tools/list', `{${meta}}`))).toContain(`"maximum":${MAX_INT64}`);
    const response = await send(createRequest('tools/call', `{"name":"db__s__echo","arguments":${ARGS},${meta}}`));
    expect(response).toContain(`"structuredContent":${ARGS}`);
    expect(response).toContain(`"id":${NEXT_ID}`);
  });

  it('gets a long number in an object, where it is the whole structured result', async () => {
    const count = `return { raw: { content: [], structuredContent: JSON.rawJSON('${ID}') } };`;
    const { host } = await startHost({ db: createServerPlugin('db', { count }) });
    const params = `{"name":"db__s__count","_meta":{${revision === '2026' ? ENVELOPE : ''}}}`;
    const response = await transports.HTTP(host)(createRequest('tools/call', params));
    expect(response).toContain(`"structuredContent":{"result":${ID}}`);
  });
});

describe('a number that a double cannot represent', () => {
  it('survives REST and the OpenAI adapter, and is rejected after a provider SDK has rounded it', async () => {
    const { host } = await startHost({ db: createEchoPlugin() });
    const token = 'a-token-for-this-test';
    await using api = createApi({ host, token });
    const headers = { authorization: `Bearer ${token}`, host: 'localhost' };
    const init = { method: 'POST', headers, body: `{"arguments":${ARGS}}` };
    const response = await api.fetch(new Request('http://localhost/api/tools/db__s__echo/call', init));
    expect(await response.text()).toContain(`"structured":${ARGS}`);

    const options = { allow: ['external'] };
    const call = { id: 'a', function: { name: 'db__s__echo', arguments: ARGS } };
    expect(await runOpenAiCalls(host, [call], options)).toMatchObject([{ content: ARGS }]);
    const toolUse = (input) => [{ type: 'tool_use', id: 'a', name: 'db__s__echo', input }];
    expect(await runAnthropicCalls(host, toolUse(parseExactJson(ARGS)), options)).toMatchObject([
      { content: [{ text: ARGS }] },
    ]);
    expect(await runAnthropicCalls(host, toolUse(JSON.parse(ARGS)), options)).toMatchObject([
      { is_error: true, content: [{ text: expect.stringContaining('"id" exceeds 2^53') }] },
    ]);
  });

  it.each(['application/json', 'text/event-stream'])('survives a remote server that responds with %s', async (type) => {
    const server = createServer(async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const json = createResponse(await readText(request));
      const event = `event: message\r\ndata: ${json.replace(',"result"', ',\r\ndata: "result"')}\r\n\r\n`;
      response.writeHead(json ? 200 : 202, { 'content-type': type }).end(type === 'application/json' ? json : event);
    });
    const url = `http://127.0.0.1:${await listen(server)}/mcp`;
    const { host } = await startHost({ db: createAgentPlugin('db', { s: { type: 'streamable-http', url } }) });

    expect(host.record('db').warnings).toEqual([]);
    expect(JSON.stringify(host.contributions().tools)).toContain(MAX_INT64);
    expect(await host.callTool('db__s__echo', parseExactJson(ARGS))).toMatchObject({ content: ARGS });
  });

  it('survives guards that rewrite the arguments and the result, unless its origin is ambiguous', async () => {
    const guard = createGuardPlugin(`
      api.hook('tool.before', ({ args }) => ({ args: args.ids ? { ids: args.ids.slice(1) } : { ...args, checked: typeof args.id } }));
      api.hook('tool.after', ({ result }) => ({ result: { ...result, content: 'edited' } }));`);
    const { host } = await startHost({ db: createEchoPlugin(), guard });

    const result = await host.callTool('db__s__echo', parseExactJson(`{"id":${ID},"parent":${NEXT_ID}}`));
    expect(result.content).toBe('edited');
    expect(JSON.stringify(result.structured)).toBe(`{"id":${ID},"parent":${NEXT_ID},"checked":"number"}`);
    expect(await host.callTool('db__s__echo', parseExactJson(`{"ids":[${ID},${NEXT_ID}]}`))).toMatchObject({
      fault: 'denied',
      content: expect.stringContaining('the rounding of several different numbers'),
    });
  });

  it.each(['process', 'inline'])('is rejected as an integer argument of a %s JavaScript tool', async (isolation) => {
    const { host } = await startHost({ js: createToolPlugin('acme.js', { echo: 'return args' }) }, { isolation });
    expect(await host.callTool('acme_js_echo', parseExactJson(`{"ids":[${ID}]}`))).toMatchObject({
      fault: 'invalid-arguments',
      content: expect.stringContaining(`"ids[0]" is ${ID}`),
    });
    expect(await host.callTool('acme_js_echo', parseExactJson('{"pi":3.14159265358979323846}'))).toMatchObject({
      content: `{"pi":${Math.PI}}`,
    });
  });
});
