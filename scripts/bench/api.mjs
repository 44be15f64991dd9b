// The parts of the plugin API besides tools and events.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { reportGrowth } from './growth.mjs';
import { createHarness, times } from './harness.mjs';
import { createScratchDirectory } from './scratch.mjs';

const PAGE = Buffer.alloc(1_000, 'x');
const server = createServer((request, response) =>
  response.end(Buffer.concat(times(Number(request.url.slice(1)), () => PAGE))),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
const serverHost = `127.0.0.1:${server.address().port}`;

const createValue = (index, round) => ({ index, round, note: `Seen on day ${index % 365}.` });

const body = `
  const createValue = ${createValue};
  tool('set', ({ count, round }) => { for (let i = 0; i < count; i++) api.state.set('key' + i, createValue(i, round)); return count; });
  tool('get', () => api.state.keys().filter((key) => api.state.get(key).index >= 0).length);
  const notes = api.storage.sqlite('notes.db');
  notes.exec('create virtual table if not exists notes using fts5(text)');
  tool('insert', ({ count }) => notes.transaction(() => {
    notes.exec('delete from notes');
    const insert = notes.prepare('insert into notes values (?)');
    for (let i = 0; i < count; i++) insert.run('note ' + i + ' on topic' + (i % 100));
    return count;
  }));
  tool('search', () => notes.prepare("select text from notes where notes match 'topic7'").all().length);
  tool('fetch', async ({ url }) => (await (await fetch(url)).arrayBuffer()).byteLength);
  api.commands.register({ name: 'list', run: (count) => 'a line of output\\n'.repeat(Number(count)) });
  api.providers.register({ id: 'words', label: 'Words', create: () => ({
    async *stream({ model }) {
      for (let i = 0; i < Number(model); i++) yield { type: 'text', text: 'word ' };
      yield { type: 'done', message: { role: 'assistant', text: '', calls: [] } };
    },
  }) });`;

async function createJobs(count, defer) {
  const harness = createHarness(defer);
  harness.add('bench.p', { permissions: ['tools', 'providers'], body });
  const { host, callTool } = await harness.host({ grants: { 'bench.p': { network: [serverHost] } } });
  const expectResult = (expected, tool, args) => async () =>
    assert.equal(Number(await callTool(`bench_p_${tool}`, args?.())), expected);
  const file = join(createScratchDirectory(), 'state.json');
  const url = `http://${serverHost}/${count}`;
  let round = 0;
  const set = expectResult(count, 'set', () => ({ count, round: ++round }));
  return {
    'State: set every key': set,
    'State: get every key': expectResult(count, 'get'),
    'State: set one key': { dev3d: expectResult(1, 'set', () => ({ count: 1, round: ++round })), rounds: 101 },
    'State: set all, store them and restart': {
      dev3d: () =>
        set()
          .then(() => host.configure('bench.p', {}))
          .then(expectResult(count, 'get')),
      floor() {
        writeFileSync(
          file,
          JSON.stringify(Object.fromEntries(times(count, (index) => [`key${index}`, createValue(index, round)]))),
          { flush: true },
        );
        JSON.parse(readFileSync(file, 'utf8'));
      },
    },
    'SQLite: replace the rows of a full-text table': expectResult(count, 'insert', () => ({ count })),
    'SQLite: search them': expectResult(count / 100, 'search'),
    'Network: fetch so many KB': {
      dev3d: expectResult(count * PAGE.length, 'fetch', () => ({ url })),
      floor: async () => (await fetch(url)).arrayBuffer(),
    },
    'A command with so many lines': async () =>
      assert.equal((await host.runCommand('list', String(count))).content.length, count * 17),
    "A provider's stream of so many chunks": async () => {
      let chunks = 0;
      const request = { model: String(count), system: '', messages: [], tools: [] };
      for await (const { type } of host.streamModel('words', request)) if (type === 'text') chunks++;
      assert.equal(chunks, count);
    },
  };
}

async function createHookJobs(count, defer) {
  const harness = createHarness(defer);
  const hooks = `api.hook('tool.before', () => {}); api.context.register(() => 'A fact.'); tool('hello', () => 'hello');`;
  for (let index = 0; index < count; index++)
    harness.add(`bench.p${index}`, { permissions: ['tools', 'agents'], body: hooks });
  const { host, callTool } = await harness.host();
  const manyRounds = { rounds: 201, warmUp: 200 };
  return {
    'A call that each guards': { dev3d: () => callTool('bench_p0_hello'), ...manyRounds },
    'Context from each': {
      dev3d: async () => assert.equal((await host.hooks.context({})).texts.length, count),
      ...manyRounds,
    },
  };
}

await reportGrowth('The plugin API', { sizes: [1_000, 10_000], createJobs }, [
  'Each is one call into a sandboxed plugin. The floor of storing is JSON to a flushed file and back, with no restart.',
  "That of the network is this process's own fetch from the same loopback server.",
]);
await reportGrowth('Hooks, by the number of plugins', { sizes: [2, 20], createJobs: createHookJobs }, [
  'Each plugin is a sandboxed process.',
]);
server.close().closeAllConnections();
