import { describe, expect, it } from 'vitest';
import { createToolCallReply, startScriptedModel } from '../../agent/test/fixture.js';
import { ROUTES } from '../src/rest/routes/index.js';
import { createRestClient } from './fixture.js';
import { createUsersFixture, mailPlugin } from './users-fixture.js';

const PUBLIC_ROUTES = ['GET /api/health', 'GET /api/health/live', 'GET /api/health/ready', 'GET /api/oauth/callback'];
const SECRET_ROUTE = 'PUT /api/user/plugins/acme.mail/secrets/token';
const WHOAMI_ROUTE = 'POST /api/tools/acme_mail_whoami/call';

/**
 * Each route that a user may use, with Bob's requests for Alice's data and the error code that each must get. Without
 * a code, the request succeeds and must contain nothing of hers. A route that is missing here must be operator-only.
 */
const createUserRules = ({ runId, sessionId, approvalId, questionId }) => ({
  'GET /api/openapi.json': [{}],
  'GET /api/events': [], // The stream has its own test.
  'GET /api/user': [{}],
  'GET /api/user/plugins': [{}, { query: 'userId=alice', code: 'forbidden' }],
  'GET /api/user/plugins/:id': [{}, { query: 'userId=alice', code: 'forbidden' }],
  'PATCH /api/user/plugins/:id/settings': [
    { query: 'userId=alice', body: { values: { mailbox: 'x' } }, code: 'forbidden' },
    { body: { values: { relay: 'x' } }, code: 'invalid-setting' },
    { body: { values: { mailbox: 'x' } } },
  ],
  'PUT /api/user/plugins/:id/secrets/:key': [
    { query: 'userId=alice', body: { value: 'x' }, code: 'forbidden' },
    { body: { value: 'x', env: 'PATH' }, code: 'invalid-request' },
  ],
  'DELETE /api/user/plugins/:id/secrets/:key': [{ query: 'userId=alice', code: 'forbidden' }],
  'POST /api/user/plugins/:id/secrets/:key/authorize': [{ query: 'userId=alice', code: 'forbidden' }],
  // rest-oauth.test.ts sends the callback URL of another user.
  'POST /api/oauth/complete': [{ query: 'userId=alice', body: { callbackUrl: 'x' }, code: 'forbidden' }],
  'GET /api/tools': [{}],
  'GET /api/tools/search': [{ query: 'q=whoami' }],
  'POST /api/tools/:name/call': [
    { id: 'acme_mail_whoami', query: 'userId=alice' },
    ...[{ userId: 'alice' }, { sessionId }, { runId }, { roleId: 'admin' }].map((caller) => ({
      id: 'acme_mail_whoami',
      body: { caller },
      code: 'forbidden',
    })),
    { id: 'acme_mail_whoami', body: { timeoutMs: 1e9 }, code: 'forbidden' },
  ],
  'POST /api/commands/:name/run': [
    { id: 'me' },
    { id: 'me', body: { caller: { userId: 'alice' } }, code: 'forbidden' },
  ],
  'GET /api/runs': [{}, { query: 'userId=alice', code: 'forbidden' }, { query: 'workspacePath=/', code: 'forbidden' }],
  'POST /api/runs': [
    { body: { brief: 'x', userId: 'alice' }, code: 'forbidden' },
    { body: { brief: 'x', sessionId }, code: 'unknown-session' },
  ],
  'GET /api/runs/:id': [{ id: runId, code: 'unknown-run' }],
  'POST /api/runs/:id/cancel': [{ id: runId, code: 'unknown-run' }],
  'DELETE /api/runs/:id': [{ id: runId, code: 'unknown-run' }],
  'GET /api/sessions': [{}, { query: 'userId=alice', code: 'forbidden' }],
  'GET /api/sessions/:id': [{ id: sessionId, code: 'unknown-session' }],
  'GET /api/approvals': [{}, { query: 'userId=alice', code: 'forbidden' }],
  'POST /api/approvals/:id': [{ id: approvalId, body: { decision: 'once' }, code: 'not-pending' }],
  'GET /api/questions': [{}, { query: 'userId=alice', code: 'forbidden' }],
  'POST /api/questions/:id': [{ id: questionId, body: { answers: { tone: 'dry' } }, code: 'not-pending' }],
});

const formatRoute = (route, id = 'acme.mail') => route.replace(':key', 'token').replace(/:\w+/g, id);

async function waitForPending(client, resource) {
  await expect.poll(() => client.fetchJson(`GET /api/${resource}`), { timeout: 10_000 }).toHaveLength(1);
  return (await client.fetchJson(`GET /api/${resource}`))[0];
}

describe('route access', () => {
  it('has a rule for every route that is not operator-only', () => {
    const listRoutes = (access) =>
      ROUTES.filter((route) => route.access === access).map(({ method, path }) => `${method} ${path}`);
    expect(listRoutes('public').sort()).toEqual(PUBLIC_ROUTES);
    expect(listRoutes('user').sort()).toEqual(Object.keys(createUserRules({})).sort());
  });

  it("rejects a user on each operator route, and on each other route for another user's data", async () => {
    const sendReply = createToolCallReply('acme_mail_send');
    const { config } = await startScriptedModel([sendReply, sendReply, 'Sent.']);
    const { alice, bob, olga, fixture } = await createUsersFixture(undefined, { config });
    const [aliceEvents, bobEvents] = [await alice.collectEvents(), await bob.collectEvents()];
    await alice.fetchJson(SECRET_ROUTE, { value: 'alice-token' });
    await alice.fetchJson('PATCH /api/user/plugins/acme.mail/settings', { values: { mailbox: 'alice-box' } });
    const { id: runId, sessionId } = await alice.fetchJson('POST /api/runs', { brief: 'Send it.' });
    await alice.fetchJson(`POST /api/approvals/${(await waitForPending(alice, 'approvals')).id}`, { decision: 'once' });
    const questionId = (await waitForPending(alice, 'questions')).id;
    await alice.fetchJson('POST /api/runs', { brief: 'Send another.' });
    const approvalId = (await waitForPending(alice, 'approvals')).id;
    const ids = { runId, sessionId, approvalId, questionId };
    const rules = createUserRules(ids);

    for (const route of ROUTES.map(({ method, path }) => `${method} ${path}`)) {
      if (PUBLIC_ROUTES.includes(route)) continue;
      for (const { id, query = '', body, code } of rules[route] ?? [{ code: 'forbidden' }]) {
        const reply = await bob.send(`${formatRoute(route, id)}?${query}`, body, { 'x-user-id': 'alice' });
        expect([route, reply.body.error?.code]).toEqual([route, code]);
        const privateTexts = code ? [] : Object.values(ids);
        for (const text of [...privateTexts, 'alice', 'operator-only-relay', fixture.options.home])
          expect(reply.text, route).not.toContain(text);
      }
    }

    expect(await olga.fetchJson('GET /api/runs')).toHaveLength(2);
    await alice.fetchJson(`POST /api/questions/${questionId}`, { answers: { tone: 'dry' } });
    await expect.poll(() => alice.fetchJson(`GET /api/runs/${runId}`)).toMatchObject({ status: 'done' });
    expect(await alice.fetchJson('GET /api/approvals')).toMatchObject([{ id: approvalId }]);
    expect(JSON.parse((await alice.fetchJson(WHOAMI_ROUTE)).content)).toMatchObject({
      mailbox: 'alice-box',
      tokenLength: 11,
    });
    expect(aliceEvents.map(({ type }) => type)).toEqual(expect.arrayContaining(['run.created', 'question.asked']));
    expect(aliceEvents.filter(({ type, caller }) => type !== 'resync' && caller?.userId !== 'alice')).toEqual([]);
    expect(bobEvents.filter(({ type }) => type !== 'resync')).toEqual([]);
    const visibleData = [
      aliceEvents,
      await alice.fetchJson('GET /api/runs'),
      await alice.fetchJson(`GET /api/sessions/${sessionId}`),
    ];
    expect(JSON.stringify(visibleData)).not.toContain(fixture.options.workspaceRoot);
  });

  it('rejects a result of authenticate that has no userId, without showing the cause', async () => {
    const { alice, send } = await createUsersFixture({}, { authenticate: () => ({ id: 'alice' }) });
    expect(await alice.send('GET /api/runs')).toMatchObject({
      status: 500,
      text: expect.not.stringContaining('userId'),
    });
    expect((await send('GET /api/logs')).text).toContain('authenticate returned an invalid user');
  });
});

it('returns not-connected with its remediation, and audits each change with its actor', async () => {
  const { alice, olga, fetchJson, runningServer, fixture } = await createUsersFixture();
  expect(await createRestClient(runningServer.url, 'nobody').send('GET /api/user')).toMatchObject({ status: 401 });
  const problems = [
    { code: 'not-connected', remediation: { action: 'set-secret', pluginId: 'acme.mail', key: 'token' } },
  ];
  expect(await alice.fetchJson(WHOAMI_ROUTE)).toMatchObject({ fault: 'not-connected', problems });
  expect(await alice.fetchJson('GET /api/user/plugins')).toMatchObject([{ secrets: [{ set: false }], problems }]);

  await olga.fetchJson(`${SECRET_ROUTE}?userId=alice`, { value: 'from-olga' });
  const traceparent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
  const { body } = await alice.send(WHOAMI_ROUTE, {}, { traceparent });
  expect(JSON.parse(body.content)).toMatchObject({ caller: { userId: 'alice' }, trace: { traceparent } });
  const failure = await alice.fetchJson('POST /api/tools/acme_mail_fail/call');
  expect(failure.content).toContain('cannot open [path]/x');
  await alice.fetchJson('DELETE /api/user/plugins/acme.mail/secrets/token');

  await fetchJson('POST /api/tools/acme_mail_whoami/disable');
  expect(await olga.fetchJson('GET /api/tools/all')).toContainEqual(
    expect.objectContaining({ name: 'acme_mail_whoami', enabled: false }),
  );
  expect(await alice.fetchJson('GET /api/tools/search?q=whoami')).toEqual([]);
  expect(await alice.send(WHOAMI_ROUTE)).toMatchObject({ status: 404, text: expect.not.stringContaining('dev3d') });
  await olga.fetchJson('POST /api/tools/acme_mail_whoami/enable');
  await olga.fetchJson('PATCH /api/plugins/acme.mail/limits', { values: { callMs: 5000 } });
  await olga.fetchJson('POST /api/plugins/acme.mail/grant', { read: [fixture.options.workspaceRoot] });
  await olga.fetchJson('POST /api/plugins/acme.mail/disable');
  expect(await alice.send('GET /api/user/plugins/acme.mail')).toMatchObject({ status: 404 });
  const { entries } = await olga.fetchJson('GET /api/audit?pluginId=acme.mail');
  expect(entries.map(({ actor, action }) => `${actor} ${action}`).reverse()).toEqual([
    'olga setSecret',
    'alice removeSecret',
    'api-token disableTool',
    'olga enableTool',
    'olga setLimits',
    'olga grant',
    'olga disable',
  ]);
  await olga.fetchJson('DELETE /api/users/alice');
  expect(await olga.fetchJson('GET /api/audit?userId=alice')).toEqual({ entries: [] });
});

describe("a user's run", () => {
  it('cannot exceed the policy, and has no file tools', async () => {
    const model = await startScriptedModel([createToolCallReply('read_file', { path: 'plan.txt' }), 'Done.']);
    const userRuns = { allow: ['external'], budgetUsd: 0.5 };
    const { alice, fixture } = await createUsersFixture(undefined, { config: model.config, userRuns });
    fixture.write('work', { 'plan.txt': 'operator-only-text' });
    const forbiddenFields = {
      allow: ['write'],
      budgetUsd: 0.6,
      maxSteps: 1000,
      roleId: 'admin',
      pipelineId: 'p',
      model: 'm',
      attended: true,
      fileTools: true,
    };
    for (const [field, value] of Object.entries(forbiddenFields)) {
      const reply = await alice.send('POST /api/runs', { brief: 'x', [field]: value });
      expect(reply).toMatchObject({ status: 403, body: { error: { fields: [{ field }] } } });
    }
    const { id, budget } = await alice.fetchJson('POST /api/runs', { brief: 'Read it.', allow: ['external'] });
    expect(budget.limitUsd).toBe(0.5);
    await expect.poll(() => alice.fetchJson(`GET /api/runs/${id}`)).toMatchObject({ status: 'done' });
    const { turns } = await alice.fetchJson(`GET /api/runs/${id}`);
    expect(turns[0].toolCalls).toMatchObject([{ name: 'read_file', status: expect.not.stringMatching(/^ok$/) }]);
    expect(JSON.stringify(turns)).not.toContain('operator-only-text');
  });

  it('is rejected at maxActiveRuns, until one has ended', async () => {
    const { config } = await startScriptedModel([createToolCallReply('acme_mail_send'), 'Done.', 'Done.']);
    const { alice, bob } = await createUsersFixture({ mail: mailPlugin }, { config, userRuns: { maxActiveRuns: 1 } });
    const { id } = await alice.fetchJson('POST /api/runs', { brief: 'Send it.' });
    await waitForPending(alice, 'approvals');
    expect(await alice.send('POST /api/runs', { brief: 'x' })).toMatchObject({ status: 429 });
    await bob.fetchJson('POST /api/runs', { brief: 'x' });
    await alice.fetchJson(`POST /api/runs/${id}/cancel`);
    await alice.fetchJson('POST /api/runs', { brief: 'x' });
  });
});

it("limits one user's event streams without affecting others, and ends a stream when its credential expires", async () => {
  const { alice, bob } = await createUsersFixture({});
  const streams = await Promise.all(Array.from({ length: 8 }, () => alice.open('GET /api/events')));
  expect((await alice.open('GET /api/events')).statusCode).toBe(429);
  expect((await bob.open('GET /api/events')).statusCode).toBe(200);
  streams[0].destroy();
  await expect.poll(async () => (await alice.open('GET /api/events')).statusCode).toBe(200);

  const expiring = await createUsersFixture(
    {},
    { authenticate: () => ({ userId: 'alice', expiresAt: Date.now() + 20 }) },
  );
  expect(await expiring.alice.send('GET /api/events')).toMatchObject({ status: 200 });
});

it('exports Prometheus metrics without user ids or requested tool names', async () => {
  const { config } = await startScriptedModel(['Done.']);
  const { alice, send } = await createUsersFixture(undefined, { config });
  await alice.fetchJson(WHOAMI_ROUTE);
  await alice.fetchJson(SECRET_ROUTE, { value: 'alice-token' });
  for (const name of ['acme_mail_whoami', 'acme_mail_whoami', 'made_up'])
    await alice.send(`POST /api/tools/${name}/call`);
  const { id } = await alice.fetchJson('POST /api/runs', { brief: 'x' });
  await expect.poll(() => alice.fetchJson(`GET /api/runs/${id}`)).toMatchObject({ status: 'done' });
  const { text, headers } = await send('GET /api/metrics/prometheus', undefined, { host: '10.1.2.3:7330' });
  expect(headers['content-type']).toMatch(/^text\/plain; version=0.0.4/);
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'dev3d_calls_total{plugin="acme.mail",kind="tool",outcome="ok"} 2',
      'dev3d_calls_total{plugin="acme.mail",kind="tool",outcome="not-connected"} 1',
      'dev3d_calls_total{plugin="",kind="tool",outcome="unknown-tool"} 1',
      'dev3d_call_duration_seconds_count{plugin="acme.mail"} 3',
      'dev3d_plugin_status{plugin="acme.mail",status="loaded"} 1',
      'dev3d_processes 1',
      'dev3d_runs_total{status="done"} 1',
      'dev3d_runs_active 0',
    ]),
  );
  expect(text).not.toMatch(/alice|made_up/);
});
