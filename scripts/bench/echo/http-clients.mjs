// Clients of an echo tool over Streamable HTTP. A server is `{ url, headers, toolName }`.
import assert from 'node:assert/strict';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Pool } from 'undici';
import { createEchoTool } from './added-server.mjs';

export const SESSION_REVISION = '2025-11-25';
export const STATELESS_REVISION = '2026-07-28';
const CLIENT_INFO = { name: 'bench', version: '1.0.0' };

export async function connectOfficialClient({ url, headers, toolName }, revision) {
  const mode = revision === STATELESS_REVISION ? { pin: revision } : 'legacy';
  const client = new Client(CLIENT_INFO, { versionNegotiation: { mode } });
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers } }));
  return createEchoTool(client, toolName);
}

/** Returns the JSON of a response, which is either the whole body or the last event of a stream. */
function extractJson(body) {
  return body.startsWith('{') ? body : body.slice(body.lastIndexOf('\ndata: ') + '\ndata: '.length);
}

/** A client with no validation or web streams, so that the server is the bottleneck. */
export async function connectLoadGenerator({ url, headers: credentials, toolName }, revision, connections) {
  const pool = new Pool(url, { connections });
  const headers = {
    ...credentials,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': revision,
  };
  async function post(message) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    const response = await pool.request({ method: 'POST', path: '/mcp', headers, body });
    const text = await response.body.text();
    assert.ok(response.statusCode < 300, text);
    return { text, sessionId: response.headers['mcp-session-id'] };
  }

  let _meta;
  if (revision === STATELESS_REVISION) {
    Object.assign(headers, { 'mcp-method': 'tools/call', 'mcp-name': toolName });
    _meta = {
      'io.modelcontextprotocol/protocolVersion': revision,
      'io.modelcontextprotocol/clientInfo': CLIENT_INFO,
      'io.modelcontextprotocol/clientCapabilities': {},
    };
  } else {
    const params = { protocolVersion: revision, capabilities: {}, clientInfo: CLIENT_INFO };
    headers['mcp-session-id'] = (await post({ id: 0, method: 'initialize', params })).sessionId;
    await post({ method: 'notifications/initialized' });
  }

  let lastId = 0;
  return {
    async echo(text) {
      const id = ++lastId;
      const response = await post({ id, method: 'tools/call', params: { name: toolName, arguments: { text }, _meta } });
      const message = JSON.parse(extractJson(response.text));
      assert.equal(message.id, id);
      return message.result.content[0].text;
    },
    close: () => pool.close(),
  };
}
