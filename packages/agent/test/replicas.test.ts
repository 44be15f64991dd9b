import { randomUUID } from 'node:crypto';
import { HostError } from '@dev3d/host';
import { createSqliteStore, getUserPrefix } from '@dev3d/host/store';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createPostgresStore } from '../../store-postgres/src/index.js';
import { startPostgresServer } from '../../store-postgres/test/postgres-server.js';
import { createRestClient } from '../../server/test/fixture.js';
import { serve } from '../../server/src/index.js';
import {
  createHostFixture,
  createPlugin,
  createToolCallReply,
  listToolCalls,
  startAgent,
  startScriptedModel,
} from './fixture.js';

const postgres = await startPostgresServer();
afterAll(() => postgres.close());

const WRITE_REPLY = createToolCallReply('write_file', { path: 'a.txt', content: 'A' });
const plugin = createPlugin(
  'acme.p',
  `tool('caller', (args, ctx) => ctx.caller);
   tool('complete', () => api.models.complete({ messages: [{ role: 'user', text: 'Hi' }] }));
   tool('ask', () => api.ui.select({ title: 'Drink?', options: [{ value: 'tea', label: 'Tea' }] }));
   tool('spawn', async () => {
     const { id } = await api.sessions.spawn({ title: 'Child' });
     await api.sessions.run(id, 'Go.');
     return id;
   });`,
);

/** `fault` is `outage` to reject commits, `lost-reply` to reject them after they apply, or undefined. */
function injectFaults(store) {
  const faults = { fault: undefined, rejectionCount: 0, commitSizes: [] };
  const commit = async (transaction) => {
    const { fault } = faults;
    faults.commitSizes.push(JSON.stringify(transaction).length);
    const revisions = fault === 'outage' ? undefined : await store.commit(transaction);
    if (fault === undefined) return revisions;
    faults.rejectionCount++;
    throw new HostError('store-unavailable', 'The database is unavailable.');
  };
  return { faults, store: { ...store, commit } };
}

describe.for(['sqlite', 'postgres'])('two replicas on %s', (kind) => {
  async function startReplicas(script, { limits = {}, retentionDays = undefined, plugins = {}, ...modelOptions } = {}) {
    const namespace = randomUUID();
    const stores = [];
    onTestFinished(() => Promise.all(stores.map((store) => store.close())));
    const fixture = createHostFixture(plugins);
    const model = await startScriptedModel(script, modelOptions);
    const startReplica = async (name) => {
      stores.push(
        kind === 'postgres'
          ? createPostgresStore({ url: postgres.url, namespace })
          : createSqliteStore({ path: fixture.path('store.db') }),
      );
      const { faults, store } = injectFaults(stores.at(-1));
      const host = await fixture.host({ home: fixture.path(name), store, encryptionKey: '07'.repeat(32) });
      const agent = startAgent(host, { attended: true, config: { ...model.config, limits, retentionDays } });
      return { ...agent, agent, host, faults };
    };
    return { first: await startReplica('first'), second: await startReplica('second'), model, store: stores[0] };
  }

  it("deliver a run's events once and in order, and its streamed text before it ends", async () => {
    const { first, second } = await startReplicas([
      createToolCallReply('list_dir'),
      { text: 'Thinking', fault: 'hang' },
    ]);
    const [localEvents, remoteEvents, otherUsersEvents] = [[], [], []];
    first.runs.watch((event) => localEvents.push(event));
    second.runs.watch((event) => remoteEvents.push(event), { userId: 'ann' });
    second.runs.watch((event) => otherUsersEvents.push(event), { userId: 'bob' });
    const { id } = await first.runs.start({ brief: 'Go.', userId: 'ann', fileTools: true });
    await expect.poll(async () => (await second.runs.get(id)).turns[0]?.text).toBe('Thinking');
    const cancelled = await second.runs.cancel(id);
    expect(cancelled).toMatchObject({
      status: 'cancelled',
      turns: [{ text: 'Thinking', toolCalls: [{ status: 'ok' }] }],
    });
    expect(await first.runs.wait(id)).toEqual(cancelled);
    await expect.poll(() => remoteEvents).toEqual(localEvents);
    expect(new Set(remoteEvents.map(({ caller }) => caller.userId))).toEqual(new Set(['ann']));
    expect(otherUsersEvents).toEqual([]);
  });

  it("accept only one answer to an approval, and not another user's", async () => {
    const { first, second } = await startReplicas([WRITE_REPLY, 'Done.']);
    const { id } = await first.runs.start({ brief: 'Go.', userId: 'ann', fileTools: true });
    const { approvals } = second.inbox;
    await expect.poll(() => approvals.list({ userId: 'ann' })).toMatchObject([{ runId: id }]);
    const [approval] = await approvals.list();
    expect(await approvals.list({ userId: 'bob' })).toEqual([]);
    await expect(approvals.answer(approval.id, 'once', { userId: 'bob' })).rejects.toMatchObject({
      code: 'not-pending',
    });
    await expect(approvals.answer(approval.id, 'yes')).rejects.toMatchObject({ code: 'invalid-request' });
    const [allowed, denied] = await Promise.allSettled([
      approvals.answer(approval.id, 'once'),
      first.inbox.approvals.answer(approval.id, 'deny'),
    ]);
    expect([allowed.status, denied.status].sort()).toEqual(['fulfilled', 'rejected']);
    const status = allowed.status === 'fulfilled' ? 'ok' : 'denied';
    expect(listToolCalls(await second.runs.wait(id))).toMatchObject([{ status }]);
    expect(await approvals.list()).toEqual([]);
  });

  it("serve each other's runs, questions and events over REST", async () => {
    const { first, second } = await startReplicas([createToolCallReply('acme_p_ask'), 'Done.'], {
      plugins: { plugin },
    });
    await using server = await serve({ host: second.host, agent: second.agent, port: 0, token: randomUUID() });
    const { fetchJson, send, collectEvents } = createRestClient(server.url, server.token);
    const events = await collectEvents();
    const { id, sessionId } = await first.runs.start({ brief: 'Go.', userId: 'ann' });
    await expect.poll(() => events.map(({ type }) => type)).toContain('question.asked');
    const [question] = await fetchJson('GET /api/questions?userId=ann');
    await fetchJson(`POST /api/questions/${question.id}`, { answers: { choice: 'tea' } });
    expect(listToolCalls(await second.runs.wait(id))).toMatchObject([{ resultPreview: '"tea"' }]);
    await expect
      .poll(() => events.flatMap(({ type, text }) => (type === 'turn.delta' ? text : [])).join(''))
      .toBe('Done.');
    expect(await fetchJson('GET /api/runs?userId=bob')).toEqual([]);
    expect(await fetchJson('GET /api/sessions?userId=ann')).toMatchObject([{ runId: id }]);
    expect((await fetchJson(`GET /api/sessions/${sessionId}`)).messages).toHaveLength(4);
    await fetchJson(`DELETE /api/runs/${id}`);
    expect((await send(`GET /api/runs/${id}`)).status).toBe(404);
  });

  it('fence a run whose session was continued after its lease expired', async () => {
    const { first, second } = await startReplicas([{ fault: 'hang' }, 'Second.'], { limits: { leaseMs: 600 } });
    const { id, sessionId } = await first.runs.start({ brief: 'First.' });
    await expect.poll(async () => (await second.runs.session(sessionId)).messages).toHaveLength(1);
    const ended = first.runs.wait(id);
    first.faults.fault = 'outage';
    await expect.poll(async () => (await second.runs.get(id)).status).toBe('failed');
    await second.run({ brief: 'More.', sessionId });
    first.faults.fault = undefined;
    expect(await ended).toMatchObject({ status: 'failed', error: expect.stringContaining('was not stored') });
    expect((await first.runs.session(sessionId)).messages.map(({ text }) => text)).toEqual([
      'First.',
      'More.',
      'Second.',
    ]);
    expect((await second.runs.get(id)).error).toContain('interrupted');
  });

  it.for(['outage', 'lost-reply'])('store a run exactly once after the fault "%s"', async (fault) => {
    const { first, second } = await startReplicas([createToolCallReply('list_dir'), 'Done.']);
    const { id, sessionId } = await first.runs.start({ brief: 'Go.' });
    first.faults.fault = fault;
    await expect.poll(() => first.faults.rejectionCount).toBeGreaterThan(2);
    const ended = first.runs.wait(id);
    first.faults.fault = undefined;
    expect(await ended).toMatchObject({ status: 'done' });
    expect(await second.runs.get(id)).toEqual(await ended);
    expect((await second.runs.session(sessionId)).messages).toHaveLength(4);
  });

  it('fail a run that cannot be stored within storeMs', async () => {
    const { first } = await startReplicas(['Done.'], { limits: { storeMs: 100 } });
    const { id } = await first.runs.start({ brief: 'Go.' });
    first.faults.fault = 'outage';
    const error = expect.stringContaining('could not be stored');
    expect(await first.runs.wait(id)).toMatchObject({ status: 'failed', outcome: null, error });
    await expect(first.run({ brief: 'Go.' })).rejects.toMatchObject({ code: 'store-unavailable' });
  });

  it('write only the new messages of a long session', async () => {
    const { first, second } = await startReplicas(() => 'Done.');
    const { sessionId } = await first.run({ brief: 'x'.repeat(100_000) });
    await second.run({ brief: 'More.', sessionId });
    expect(Math.max(...second.faults.commitSizes)).toBeLessThan(30_000);
    expect((await first.runs.session(sessionId)).messages).toHaveLength(4);
  });

  it("exceed a plugin's budget by at most one call in all, until it is renewed", async () => {
    const options = {
      plugins: { plugin },
      limits: { pluginBudgetUsd: 2.5 },
      model: { costPerMTokIn: 100_000, costPerMTokOut: 1_000 },
    };
    const { first, second, model, store } = await startReplicas(() => 'Done.', options);
    const complete = async ({ host }) => (await host.callTool('acme_p_complete', {})).ok;
    const results = await Promise.all([first, second, first, second, first, second].map(complete));
    expect([results.filter(Boolean).length, model.requests.length]).toEqual([3, 3]);
    await store.update('agent/plugin-budgets', 'acme.p', (budget) => ({
      ...budget,
      periodStart: Date.now() - 86_400_001,
    }));
    second.faults.fault = 'outage';
    expect([await complete(second), await complete(first), model.requests.length]).toEqual([false, true, 4]);
  });

  it("keep each user's runs and sessions apart, and delete all their content with the user", async () => {
    const script = ['acme_p_spawn', 'acme_p_caller'].map((name) => createToolCallReply(name));
    const { first, second, store } = await startReplicas([...script, 'Child.', 'Done.', 'Standalone.'], {
      plugins: { plugin },
    });
    const run = await first.run({ brief: 'Go.', userId: 'ann' });
    expect(JSON.parse(run.turns[1].toolCalls[0].resultPreview)).toMatchObject({ userId: 'ann' });
    const standaloneId = JSON.parse(
      (await first.host.callTool('acme_p_spawn', {}, { caller: { userId: 'ann' } })).content,
    );
    await first.close();
    expect(await second.runs.session(standaloneId)).toMatchObject({ userId: 'ann' });
    for (const userId of ['bob', undefined])
      await expect(second.run({ brief: 'Go.', sessionId: run.sessionId, userId })).rejects.toMatchObject({
        code: 'unknown-session',
      });
    for (const method of [second.runs.get, second.runs.wait, second.runs.cancel])
      await expect(method(run.id, { userId: 'bob' })).rejects.toMatchObject({ code: 'unknown-run' });
    expect(await second.runs.remove([run.id], { userId: 'bob' })).toBe(0);

    await first.host.deleteUser('ann');
    expect([await second.runs.list(), await second.runs.listSessions()]).toEqual([[], []]);
    const documents = await Promise.all((await store.collections()).map((collection) => store.list(collection)));
    expect(JSON.stringify(documents)).not.toMatch(/"ann"|Go\.|Child|Standalone\./);
  });

  it('store nothing more of an active run whose user is deleted', async () => {
    const { first, second, store } = await startReplicas([WRITE_REPLY, 'Done.']);
    const { id } = await first.runs.start({ brief: 'Go.', userId: 'ann', fileTools: true });
    await expect.poll(async () => (await second.runs.get(id)).status).toBe('awaiting-approval');
    const collections = await store.collections(getUserPrefix('ann'));
    await second.host.deleteUser('ann');
    first.approvals.answer(first.approvals.list()[0].id, 'deny');
    expect((await first.runs.wait(id)).status).toBe('failed');
    expect((await Promise.all(collections.map((collection) => store.keys(collection)))).flat()).toEqual([]);
  });

  it('delete what is older than retentionDays, but not a session that was continued', async () => {
    const { first, second, store } = await startReplicas(() => 'Done.', { retentionDays: 30, plugins: { plugin } });
    const [continued, expired] = [await first.run({ brief: 'A' }), await first.run({ brief: 'B', userId: 'ann' })];
    const standaloneId = JSON.parse((await first.host.callTool('acme_p_spawn', {})).content);
    await first.close();
    const kept = await second.run({ brief: 'C', sessionId: continued.sessionId });
    const endedAt = Date.now() + 29 * 86_400_000;
    await store.update('agent/runs', kept.id, (stored) => ({ ...stored, run: { ...stored.run, endedAt } }));
    const now = Date.now;
    const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 29 * 86_400_000);
    onTestFinished(() => clock.mockRestore());
    await second.runs.removeExpired();
    expect(await second.runs.list()).toHaveLength(3);
    clock.mockImplementation(() => now() + 31 * 86_400_000);
    await second.runs.removeExpired();
    expect(await second.runs.list()).toMatchObject([{ id: kept.id }]);
    expect((await second.runs.session(continued.sessionId)).messages).toHaveLength(4);
    for (const id of [expired.sessionId, standaloneId])
      await expect(second.runs.session(id)).rejects.toMatchObject({ code: 'unknown-session' });
    expect(await store.keys('agent/event-feed')).toEqual([]);
  });
});
