import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, it, onTestFinished } from 'vitest';
import { getToolContent, createHostFixture, createToolPlugin } from './fixture.js';

const diary = createToolPlugin(
  'acme.diary',
  {
    write: `api.state.set('entry', args.text); inMemory = args.text;`,
    read: `return [api.settings.name, api.secrets.TOKEN.length, api.state.get('entry'), inMemory];`,
  },
  {
    top: 'let inMemory;',
    permissions: ['tools', 'settings'],
    settings: [{ key: 'name', label: 'Name', type: 'string', default: 'nobody' }],
    secrets: [{ key: 'TOKEN', label: 'Token' }],
  },
);

it('keeps 100 idle hosts without a child process, and each with its own state', async () => {
  const fixture = createHostFixture({ diary });
  // The first host to load probes the sandbox, and the others reuse the result.
  await fixture.host({ start: 'lazy' });
  const children = [];
  const recordChild = ({ process }) => children.push(process.pid);
  subscribe('child_process', recordChild);
  onTestFinished(() => void unsubscribe('child_process', recordChild));

  const startUserHost = (_, user) =>
    fixture.host({
      start: 'lazy',
      home: fixture.path(`homes/${user}`),
      settings: { 'acme.diary': { name: `user ${user}` } },
      secrets: { 'acme.diary': { TOKEN: 'x'.repeat(20 + user) } },
    });
  const hosts = await Promise.all(Array.from({ length: 100 }, startUserHost));
  expect(children).toEqual([]);

  const [first, second, third] = hosts;
  await getToolContent(first, 'acme_diary_write', { text: 'private' });
  await third.disable('acme.diary');
  expect(JSON.parse(await getToolContent(first, 'acme_diary_read'))).toEqual(['user 0', 20, 'private', 'private']);
  expect(JSON.parse(await getToolContent(second, 'acme_diary_read'))).toEqual(['user 1', 21, null, null]);

  const records = hosts.map((host) => host.record('acme.diary'));
  expect(records.filter(({ running }) => running)).toHaveLength(2);
  expect(records.filter(({ enabled }) => !enabled)).toHaveLength(1);
  expect(children).not.toEqual([]);
});
