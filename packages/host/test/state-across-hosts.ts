import { describe, expect, it } from 'vitest';
import { createApiPlugin, evaluateInPlugin, RUNTIMES } from './api-plugins.js';
import { createHostFixture, createToolPlugin } from './fixture.js';

const ID = 'acme.one';
const INCREMENT = `(count = 0) => count + 1`;
const COUNTER_TOOLS = {
  update: `return ctx.state.update('count', ${INCREMENT})`,
  set: `const count = (api.state.get('count') ?? 0) + 1; api.state.set('count', count); return count`,
  get: `return ctx.state.get('count')`,
};

/** `createDatabase` returns a function that returns the store options of one more host. */
export function describeStateAcrossHosts(createDatabase) {
  describe.each(RUNTIMES)('state across hosts in the %s runtime', (isolation) => {
    async function startHosts(plugin, options = {}) {
      const createStoreOptions = await createDatabase();
      // Opened before the fixture, so that the stores close after its hosts.
      const hostOptions = [1, 2, 3].map(() => ({ isolation, ...createStoreOptions(), ...options }));
      const fixture = createHostFixture({ one: plugin });
      return Promise.all(hostOptions.map((hostOption) => fixture.host(hostOption)));
    }

    /** Runs three sequences of ten calls on each host. */
    async function callConcurrently(hosts, tool, options = {}) {
      const runSequence = async (host) => {
        const results = [];
        while (results.length < 10) results.push(await host.callTool(tool, {}, options));
        return results;
      };
      return (await Promise.all([...hosts, ...hosts, ...hosts].map(runSequence))).flat();
    }
    const listCounts = (results) => results.map(({ content }) => Number(content)).sort((a, b) => a - b);
    const createRange = (length) => Array.from({ length }, (_, index) => index + 1);

    it('shows an acknowledged write to the next call on any host, for any key', async () => {
      const [first, second] = await startHosts(createApiPlugin(ID));
      const keys = ['', 'a\0b', '\ud800', '\ud801', 'x'.repeat(5000), '__proto__', '1s:0'];
      const forEachKey = (code) => `return ${JSON.stringify(keys)}.map((key, index) => ${code})`;
      await evaluateInPlugin(first, ID, forEachKey('api.state.set(key, index)'));
      expect(await evaluateInPlugin(second, ID, forEachKey('api.state.get(key)'))).toEqual([0, 1, 2, 3, 4, 5, 6]);
      expect(await evaluateInPlugin(second, ID, 'return api.state.keys()')).toEqual(keys);
      await evaluateInPlugin(first, ID, forEachKey('index && api.state.set(key, undefined)'));
      expect(await evaluateInPlugin(second, ID, 'return api.state.keys()')).toEqual(['']);
    });

    it.each([undefined, 'ann'])('gives each concurrent update its own count, for the user %s', async (userId) => {
      const hosts = await startHosts(createToolPlugin(ID, COUNTER_TOOLS));
      const results = await callConcurrently(hosts, 'acme_one_update', { caller: { userId } });
      expect(listCounts(results)).toEqual(createRange(90));
    });

    it('loses no update from the activations', async () => {
      const [host] = await startHosts(
        createToolPlugin(ID, COUNTER_TOOLS, { setup: `api.state.update('count', ${INCREMENT});` }),
      );
      expect(await host.callTool('acme_one_get', {})).toMatchObject({ content: '3' });
    });

    it('fails a get-then-set that would overwrite an acknowledged write', async () => {
      const hosts = await startHosts(createToolPlugin(ID, COUNTER_TOOLS));
      const results = await callConcurrently(hosts, 'acme_one_set');
      const acknowledged = results.filter(({ ok }) => ok);
      expect(results.filter(({ ok, fault }) => !ok && fault !== 'state-conflict')).toEqual([]);
      expect(listCounts(acknowledged)).toEqual(createRange(acknowledged.length));
      expect(await hosts[0].callTool('acme_one_get', {})).toMatchObject({ content: String(acknowledged.length) });
    });

    it("separates users, and shows a user's deletion to the next call", async () => {
      const [first, second] = await startHosts(createToolPlugin(ID, COUNTER_TOOLS));
      const increment = async (userId) => (await first.callTool('acme_one_update', {}, { caller: { userId } })).content;
      expect([
        await increment('ann'),
        await increment('ann'),
        await increment('bob'),
        await increment(undefined),
      ]).toEqual(['1', '2', '1', '1']);
      await second.deleteUser('ann');
      expect([await increment('ann'), await increment('bob')]).toEqual(['1', '2']);
    });

    it('applies stateBytes to the writes of all hosts', async () => {
      const [first, second] = await startHosts(createApiPlugin(ID), { limits: { stateBytes: 1024 } });
      const code = `api.state.set('second', 'x'.repeat(600))`;
      await evaluateInPlugin(first, ID, `api.state.set('first', 'x'.repeat(600))`);
      expect(await second.callTool('acme_one_run', { code })).toMatchObject({
        ok: false,
        problems: [{ code: 'limit-exceeded', details: { limit: 'stateBytes' } }],
      });
      await evaluateInPlugin(first, ID, `api.state.set('first', undefined)`);
      expect(await second.callTool('acme_one_run', { code })).toMatchObject({ ok: true });
    });
  });
}
