import { expect, it } from 'vitest';
import { createCodePlugin } from '../../host/test/fixture.js';
import { ROUTES } from '../src/rest/routes/index.js';
import { createServerFixture, createToolPlugin } from './fixture.js';

const notes = createToolPlugin(
  'acme.notes',
  {
    show: 'return { prefix: ctx.settings.prefix, hasKey: api.secrets.key !== undefined }',
    leak: `ctx.log('info', 'key ' + api.secrets.key); return api.secrets.key`,
    fail: `throw new Error('no luck')`,
    chatter: `for (let line = 0; line < 300; line++) ctx.log('info', 'line ' + line)`,
    wait: `ctx.log('info', 'waiting'); await new Promise((end) => ctx.signal.addEventListener('abort', end)); ctx.log('info', 'cancelled')`,
  },
  {
    permissions: ['tools', 'settings'],
    settings: [{ key: 'prefix', label: 'Prefix', type: 'string', default: 'a' }],
    secrets: [{ key: 'key', label: 'Key' }],
  },
);
const PLUGIN = '/api/plugins/acme.notes';
const formatCallRoute = (tool) => `POST /api/tools/acme_notes_${tool}/call`;

it('returns remediations on a plugin, a failed call and an error body', async () => {
  const secrets = [{ key: 'token', label: 'Token', required: true }];
  const { fetchJson, send } = await createServerFixture({
    notes,
    locked: createToolPlugin('acme.locked', { show: 'return 1' }, { secrets }),
  });
  const problems = [
    { code: 'secret-missing', remediation: { action: 'set-secret', pluginId: 'acme.locked', key: 'token' } },
  ];
  expect(await fetchJson('GET /api/plugins/acme.locked')).toMatchObject({ problems });
  expect((await send('POST /api/plugins/acme.locked/reload')).body).toMatchObject({ error: { problems } });

  await fetchJson(`PATCH ${PLUGIN}/limits`, { values: { callMs: 50 } });
  expect((await send(formatCallRoute('wait'))).body).toMatchObject({
    ok: false,
    problems: [
      { code: 'limit-exceeded', remediation: { action: 'set-limit', pluginId: 'acme.notes', limit: 'callMs' } },
    ],
  });
  const { components, paths } = await fetchJson('GET /api/openapi.json');
  expect(paths['/api/tools/{name}/call'].post.responses[200].content['application/json'].schema).toEqual({
    $ref: '#/components/schemas/CallResult',
  });
  expect(components.schemas.Error.properties.error.properties.problems.items.$ref).toBe('#/components/schemas/Problem');
});

it('gives each user a process of a plugin', async () => {
  const { fetchJson } = await createServerFixture({ notes });
  await fetchJson(`PATCH ${PLUGIN}/scope`, { process: true });
  expect((await fetchJson('GET /api/audit')).entries).toMatchObject([{ action: 'setUserScope' }]);
});

it('changes the limits of the host and of one plugin', async () => {
  const { fetchJson, send } = await createServerFixture({ notes });
  await fetchJson('PATCH /api/limits', { values: { callMs: 100 } });
  await fetchJson(`PATCH ${PLUGIN}/limits`, { values: { callMs: 200 } });
  expect(await fetchJson('GET /api/limits')).toContainEqual({
    name: 'callMs',
    value: 100,
    default: 60_000,
    source: 'host',
  });
  expect(await fetchJson(`GET ${PLUGIN}/limits`)).toContainEqual(
    expect.objectContaining({ value: 200, source: 'plugin' }),
  );
  expect((await send(formatCallRoute('wait'))).text).toContain('timed out after 200 ms');
  expect(await send('PATCH /api/limits', { values: { callMs: -1 } })).toMatchObject({ status: 400 });
});

it('lets an operator configure, grant, disable and enable, and streams each change', async () => {
  const { fetchJson, send, collectEvents } = await createServerFixture({ notes });
  const [row] = await fetchJson('GET /api/plugins');
  expect(row).toMatchObject({ id: 'acme.notes', status: 'loaded', toolCount: 5, warningCount: 0 });
  const events = await collectEvents();
  await fetchJson(`PATCH ${PLUGIN}/settings`, { values: { prefix: 'b' } });
  expect(await fetchJson(formatCallRoute('show'))).toMatchObject({ content: '{"prefix":"b","hasKey":false}' });
  expect(await fetchJson(`POST ${PLUGIN}/grant`, { env: ['NOTES'] })).toMatchObject({ access: { env: ['NOTES'] } });
  expect(await fetchJson(`POST ${PLUGIN}/revoke`, { env: ['NOTES'] })).toMatchObject({ access: { env: [] } });
  await fetchJson(`POST ${PLUGIN}/disable`);
  expect(await send(formatCallRoute('show'))).toMatchObject({
    status: 404,
    text: expect.stringContaining('is disabled'),
  });
  await fetchJson(`POST ${PLUGIN}/enable`);
  expect(await fetchJson(`POST ${PLUGIN}/reload`)).toMatchObject({ status: 'loaded' });
  await expect.poll(() => events.map(({ state }) => state?.status)).toContain('disabled');
  expect(events[0]).toMatchObject({ type: 'resync', reason: 'connected' });
});

it('never returns a secret, and never stores its redaction marker', async () => {
  const { fetchJson, send, collectEvents } = await createServerFixture({ notes });
  const events = await collectEvents();
  const stored = await fetchJson(`PUT ${PLUGIN}/secrets/key`, { value: 'hunter2-hunter2' });
  expect(stored.secrets).toMatchObject([{ key: 'key', set: true }]);
  const result = await fetchJson(formatCallRoute('leak'));
  expect(await send(`PUT ${PLUGIN}/secrets/key`, { value: result.content })).toMatchObject({ status: 400 });
  await expect.poll(() => events.map(({ message }) => message)).toContain('key [secret]');
  expect(JSON.stringify([stored, result, events, await fetchJson(`GET ${PLUGIN}/logs`)])).not.toContain('hunter2');
  expect(await fetchJson(`DELETE ${PLUGIN}/secrets/key`)).toMatchObject({ secrets: [{ set: false }] });
});

it.each([
  [formatCallRoute('show'), '{"arguments":', 400, 'not JSON'],
  [formatCallRoute('show'), '[]', 400, 'The body: '],
  [formatCallRoute('show'), { argumets: {} }, 400, 'argumets: There is no such field. Did you mean "arguments"?'],
  [formatCallRoute('show'), { timeoutMs: '5' }, 400, 'timeoutMs: '],
  [`POST ${PLUGIN}/grant`, { network: [1] }, 400, 'network.0: '],
  [`PATCH ${PLUGIN}/settings`, { values: { prefix: 1 } }, 400, 'Setting "prefix"'],
  [`PATCH ${PLUGIN}/settings`, { values: { prefix: 'x'.repeat(2 ** 20) } }, 413, '1 MB'],
  ['GET /api/runs?limit=many', undefined, 400, 'limit: '],
  ['GET /api/plugins/acme.note', undefined, 404, 'Did you mean "acme.notes"?'],
  ['GET /api/trees/none', undefined, 404, 'none'],
  ['POST /api/commands/none/run', undefined, 404, 'none'],
  ['GET /api/none', undefined, 404, 'openapi.json'],
  [`GET ${PLUGIN}/reload`, undefined, 405, 'accepts POST'],
])('rejects an invalid %s with its cause', async (route, body, status, cause) => {
  const { send } = await createServerFixture({ notes });
  expect(await send(route, body)).toMatchObject({
    status,
    body: { ok: false, error: { message: expect.stringContaining(cause) } },
  });
});

it('reads a body with a BOM or in chunks, within the limit', async () => {
  const { send } = await createServerFixture({ notes });
  const chunked = { 'transfer-encoding': 'chunked' };
  const set = (prefix) => send(`PATCH ${PLUGIN}/settings`, `\uFEFF{"values":{"prefix":"${prefix}"}}\r\n`, chunked);
  expect(await set('é')).toMatchObject({ body: { settings: { prefix: 'é' } } });
  expect(await set('x'.repeat(2 ** 20))).toMatchObject({ status: 413 });
});

it("names the argument that does not match a tool's schema", async () => {
  const source = `export const activate = (api) => void api.registerTool({ name: 'add', description: 'Adds.',
    parameters: { type: 'object', properties: { count: { type: 'number' } } }, run: () => ({ ok: true, content: '' }) });`;
  const { send } = await createServerFixture({ sum: createCodePlugin('acme.sum', source) });
  const reply = await send('POST /api/tools/acme_sum_add/call', { arguments: { count: 'two' } });
  expect(reply).toMatchObject({ status: 400, text: expect.stringContaining('count') });
});

it('reaches a broken plugin by the path that is used as its id', async () => {
  const { fetchJson } = await createServerFixture({ broken: { 'plugin.json': '{' } });
  const [{ id }] = await fetchJson('GET /api/plugins');
  expect(await fetchJson(`GET /api/plugins/${encodeURIComponent(id)}`)).toMatchObject({ id, status: 'error' });
});

it('counts calls and failures by tool, and keeps only the latest log lines', async () => {
  const { fetchJson, send, collectEvents } = await createServerFixture({ notes });
  const events = await collectEvents();
  expect(await fetchJson(formatCallRoute('fail'))).toMatchObject({ ok: false, fault: 'threw' });
  await fetchJson(formatCallRoute('chatter'));
  await send(formatCallRoute('made_up'));
  expect(await fetchJson(`GET ${PLUGIN}/metrics`)).toMatchObject([
    { tool: 'acme_notes_fail', calls: 1, failures: 1, minutes: [{ calls: 1 }] },
    { tool: 'acme_notes_chatter', calls: 1, failures: 0 },
  ]);
  expect(await fetchJson('GET /api/metrics')).toHaveLength(2);
  await expect.poll(() => fetchJson(`GET ${PLUGIN}/logs`)).toHaveLength(200);
  await expect.poll(() => events.map(({ type }) => type)).toContain('metrics.updated');
});

it('cancels a call whose caller has disconnected', async () => {
  const { fetchJson, runningServer } = await createServerFixture({ notes });
  const caller = new AbortController();
  const init = { method: 'POST', headers: { authorization: `Bearer ${runningServer.token}` }, signal: caller.signal };
  fetch(`${runningServer.url}/api/tools/acme_notes_wait/call`, init).catch(() => {});
  const lines = async () => (await fetchJson(`GET ${PLUGIN}/logs`)).map(({ message }) => message);
  await expect.poll(lines).toContain('waiting');
  caller.abort();
  await expect.poll(lines).toContain('cancelled');
});

it('serves status lines and tree panels', async () => {
  const setup = `api.ui.status('sync', 'Synced');
    let status = 'running';
    api.ui.panel({ id: 'jobs', title: 'Jobs', nodes: () => [{ id: 'j', label: 'Job', status }], action: (to) => void (status = to) });`;
  const { fetchJson } = await createServerFixture({
    jobs: createToolPlugin('acme.jobs', {}, { setup, permissions: ['ui'] }),
  });
  await expect.poll(() => fetchJson('GET /api/statuses')).toMatchObject([{ text: 'Synced' }]);
  const [{ id }] = await fetchJson('GET /api/trees');
  await fetchJson(`POST /api/trees/${id}/actions`, { action: 'cancel', nodeId: 'j' });
  expect(await fetchJson(`GET /api/trees/${id}`)).toMatchObject([{ status: 'cancel' }]);
});

it('describes every route, and the bodies as they are checked', async () => {
  const { paths } = await (await createServerFixture()).fetchJson('GET /api/openapi.json');
  const ids = Object.values(paths).flatMap((path) => Object.values(path).map(({ operationId }) => operationId));
  expect(new Set(ids).size).toBe(ROUTES.length);
  expect(paths['/api/health'].get.security).toEqual([]);
  expect(paths['/api/plugins/{id}/secrets/{key}'].put).toMatchObject({
    parameters: [{ name: 'id' }, { name: 'key' }],
    requestBody: { content: { 'application/json': { schema: { required: ['value'], additionalProperties: false } } } },
  });
});
