import { expect, it } from 'vitest';
import { createAlisioPlugin } from '../../host/test/foreign-plugins.js';
import { createCliFixture } from './fixture.js';

function createFixture(setup, files = {}) {
  const pluginFiles = Object.entries({ ...createAlisioPlugin('acme', setup), ...files });
  const fixture = createCliFixture(Object.fromEntries(pluginFiles.map(([name, text]) => [`acme/${name}`, text])));
  const flags = ['--plugin', fixture.path('acme')];
  const runCommand = async (...args) => (await fixture.run(...flags, 'command', ...args)).stdout.trim();
  return { ...fixture, flags, runCommand };
}

it.each([
  ['a -- b', 'a -- b'],
  ['-- -a -- b', '-a -- b'],
  ['a -- -b', 'a -b'],
])('passes the arguments %s as the text %s', async (args, expected) => {
  const { runCommand } = createFixture("api.commands.register('echo', (text) => text);");
  expect(await runCommand('echo', ...args.split(' '))).toBe(expected);
});

it("serves a command's session without a model, and lets it write with --allow", async () => {
  const { runCommand, path } = createFixture(`api.commands.register('describe', (_, { sessionId }) =>
    [api.sessions.workspace(sessionId), api.sessions.capabilities(sessionId).write].join());`);
  expect(await runCommand('describe')).toBe(`${path('work')},false`);
  expect(await runCommand('describe', '--allow', 'write')).toBe(`${path('work')},true`);
});

it("fills a provider's secret field from the stored secret, and gives an agent its renamed tools", async () => {
  const { run, pipe, flags } = createFixture(
    `api.resources.agents('../agents');
    api.providers.register({ id: 'llm', name: 'L', fields: [{ key: 'token', label: 'T', kind: 'secret', required: true }],
      create: ({ credentials }) => ({ listModels: async () => [{ id: 'one' }], async *stream({ tools }) {
        yield { type: 'completed', message: { text: [credentials.token.length, ...tools.map(({ name }) => name)].join() } };
      } }) });`,
    { 'agents/finder.md': '---\nname: finder\ndescription: Finds.\ntools: [list_files, search_text]\n---\nFind.' },
  );
  await pipe('a-long-token', 'secret', 'set', 'acme', 'token', ...flags);
  await run('role', 'hire', 'finder', ...flags);
  expect((await run('run', 'go', '--role', 'finder', ...flags)).stdout.trim()).toBe('12,list_dir,search_files');
});
