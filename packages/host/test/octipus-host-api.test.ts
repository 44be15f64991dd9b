import { createServer } from 'node:http';
import { readPlugin } from '@dev3d/validator';
import { describe, expect, it } from 'vitest';
import { createHostFixture, getToolContent, listen, startHost } from './fixture.js';
import { createOctipusPlugin } from './foreign-plugins.js';
import { createOctipusPackage } from './mcp-servers.js';

/** Sends an absolute-form request through `HTTP_PROXY`, as published packages do. */
const SEND_REQUEST = `const { request } = await import('node:http');
  const { json } = await import('node:stream/consumers');
  const api = meta['octipus/host'];
  const { hostname, port } = new URL(process.env.HTTP_PROXY);
  const path = args.url ?? api.url + '/api/plugin-host' + args.path;
  const headers = { authorization: 'Bearer ' + (args.token ?? api.token) };
  const response = await new Promise((resolve, reject) =>
    request({ hostname, port, path, method: args.method, headers }, resolve).on('error', reject).end(JSON.stringify(args.body)));
  return { status: response.statusCode, body: await json(response).catch(() => null), token: api.token };`;

async function startPackage(manifest = {}, hostOptions = {}) {
  const files = createOctipusPackage(
    'kit',
    { write: SEND_REQUEST, read: SEND_REQUEST },
    {
      tools: { write: { effect: 'write' }, read: { effect: 'read' } },
      host: ['store:read', 'store:write', 'model:complete'],
      ...manifest,
    },
  );
  const { fixture, host } = await startHost({ p: files }, hostOptions);
  const sendRequest = async (method, path, body, { tool = 'write', userId, ...args } = {}) => {
    const { content } = await host.callTool(
      `plugin-kit__${tool}`,
      { method, path, body, ...args },
      { caller: { userId } },
    );
    return JSON.parse(content);
  };
  return { fixture, host, sendRequest };
}

describe("Octipus's host API", () => {
  it('stores versioned entries, also across a restart', async () => {
    const { host, sendRequest } = await startPackage();
    expect(host.records()[0].warnings).toEqual([]);
    await Promise.all([1, 2, 3].map(() => sendRequest('PUT', '/store/memo/b', { value: 'two' })));
    await sendRequest('PUT', '/store/memo/a', { value: 1, ifVersion: 0 });
    await sendRequest('PUT', '/store/a', { value: 0 });
    await host.reload('kit');
    expect((await sendRequest('GET', '/store/memo/b')).body).toEqual({ value: 'two', version: 3 });
    expect((await sendRequest('GET', '/store?prefix=memo/&limit=1')).body).toEqual({
      keys: [{ key: 'memo/a', size: 1, version: 1, updatedAt: expect.any(String) }],
      truncated: true,
    });
    expect(await sendRequest('PUT', '/store/memo/a', { value: 2, ifVersion: 0 })).toMatchObject({
      status: 409,
      body: { code: 'version_conflict', current: 1 },
    });
    expect((await sendRequest('DELETE', '/store/memo/a')).body).toEqual({ deleted: true });
    expect((await sendRequest('GET', '/store/memo/a')).status).toBe(404);
  });

  it("keeps each user's entries separate, and deletes them with the user", async () => {
    const { host, sendRequest } = await startPackage();
    const getStatus = async (userId) => (await sendRequest('GET', '/store/a', undefined, { userId })).status;
    await sendRequest('PUT', '/store/a', { value: 1 }, { userId: 'ann' });
    expect([await getStatus('ann'), await getStatus('bob'), await getStatus()]).toEqual([200, 404, 404]);
    await host.deleteUser('ann');
    expect(await getStatus('ann')).toBe(404);
  });

  it('rejects invalid input, a write by a read tool, and the token of a finished call', async () => {
    const { sendRequest } = await startPackage({ store: { quotaBytes: 1_000 } });
    const { token } = await sendRequest('GET', '/store');
    const responses = await Promise.all([
      sendRequest('GET', '/store', undefined, { token }),
      sendRequest('PUT', '/store/a', { value: 1 }, { tool: 'read' }),
      sendRequest('PUT', '/store/a//b', { value: 1 }),
      sendRequest('PUT', '/store/a', [1]),
      sendRequest('PUT', '/store/a', { value: 'x'.repeat(70_000) }),
      sendRequest('PUT', '/store/a', { value: 'x'.repeat(2_000) }),
      sendRequest('POST', '/notify', {}),
    ]);
    expect(responses.map(({ body }) => body.code)).toEqual([
      'unauthorized',
      'scope_missing',
      'invalid_key',
      'invalid_body',
      'too_large',
      'quota',
      'unsupported',
    ]);
  });

  it("completes a prompt with the application's model, for the caller", async () => {
    const { host, sendRequest } = await startPackage();
    const complete = async ({ system, messages, maxOutputTokens }, { caller }) => ({
      text: [system, messages[0].text, maxOutputTokens, caller.userId].join(),
      model: 'one',
    });
    host.bind({ models: { complete, list: () => [] } });
    const request = { system: 'S', prompt: 'P', maxTokens: 9 };
    const { body } = await sendRequest('POST', '/model/complete', request, { userId: 'ann' });
    expect(body).toEqual({ output: 'S,P,9,ann', model: 'one' });
  });

  it('forwards other requests to granted hosts only', async () => {
    const authority = `127.0.0.1:${await listen(createServer((_, response) => response.end('"reached"')))}`;
    const { host, sendRequest } = await startPackage();
    const fetchUrl = () => sendRequest('GET', '', undefined, { url: `http://${authority}/` });
    expect((await fetchUrl()).status).toBe(502);
    await host.grant('kit', { network: [authority] });
    expect((await fetchUrl()).body).toBe('reached');
  });

  it.each([{ trust: true }, { network: ['*'] }])('is reachable with the grant %j', async (grants) => {
    const { host } = await startPackage({}, { grants: { kit: grants } });
    expect(await getToolContent(host, 'plugin-kit__read', { method: 'GET', path: '/store' })).toContain('"keys":[]');
  });

  it('marks the tools that could need a scope that is not served', async () => {
    const { host } = await startPackage({ host: ['store:read', 'notes:write'] });
    expect(host.contributions().tools.map(({ description }) => description)).toEqual([
      expect.stringMatching(/^\[May not work: its package needs notes:write .*\] Under test\.$/),
      'Under test.',
    ]);
  });
});

it.each([
  ["try { Bun.spawn(['df']); } catch {}", ['feature-unsupported']],
  ["import { Database } from 'bun:sqlite';", ['feature-unsupported']],
  ["if (typeof Bun !== 'undefined') Bun.gc();", []],
  ['// Once used Bun.spawn\nconst text = myBun.name;', []],
])('validates an Octipus plugin that imports %j', (source, expectedCodes) => {
  const fixture = createHostFixture({ p: { ...createOctipusPlugin('kit', "import './lib.js';"), 'lib.ts': source } });
  expect(readPlugin(fixture.path('plugins/p')).diagnostics.map(({ code }) => code)).toEqual(expectedCodes);
});
