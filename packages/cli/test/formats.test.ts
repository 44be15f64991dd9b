import { createHash } from 'node:crypto';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createCliFixture } from './fixture.js';

const examples = join(import.meta.dirname, '../../../examples');
const getAlisioToolName = (id, tool) => `p_${createHash('sha256').update(id).digest('hex').slice(0, 10)}_${tool}`;

it.each([
  [
    'octipus-dates',
    'octipus',
    'dates',
    'plugin-dates__days_between',
    { from: '2027-01-01', to: '2027-01-03' },
    '{"days":2}',
  ],
  [
    'alisio-jotter',
    'alisio',
    'example.jotter',
    getAlisioToolName('example.jotter', 'jot'),
    { text: 'Hi' },
    'Kept as note',
  ],
  ['octipus-wordcount', 'octipus-package', 'wordcount', 'plugin-wordcount__count', { text: 'One, two.' }, '2 words'],
  ['agent-checklist', 'agent-plugins', 'checklist', 'checklist__list__add', { item: 'Ship' }, '- Ship'],
])(
  'validates, tests, develops, packs, installs and calls %s',
  { timeout: 120_000 },
  async (example, format, id, tool, args, answer) => {
    const { path, run, json, pipe } = createCliFixture();
    cpSync(join(examples, example), path('work/source'), { recursive: true });
    expect(await json('validate', 'source')).toMatchObject({ ok: true, format, manifest: { id }, diagnostics: [] });
    expect(await json('test', 'source')).toMatchObject({ ok: true, errors: [] });
    expect((await pipe(`call ${tool} ${JSON.stringify(args)}`, 'dev', 'source')).stdout).toContain(answer);
    const { file } = await json('pack', 'source');
    expect(file).toBe(path(`work/${id}-1.0.0.tar.gz`));
    expect(await json('validate', file)).toMatchObject({ ok: true, format, manifest: { id } });
    expect((await run('install', file, '--yes')).status).toBe(0);
    expect((await run('call', tool, JSON.stringify(args))).stdout).toContain(answer);
  },
);

it('runs one file with --plugin, and its denial suggests a command that works unmodified', async () => {
  const { run, pipe, json } = createCliFixture({
    'work/key.mjs': `export default { id: 'key', version: '1.0.0', apiVersion: 1, setup(api) {
      api.tools.register({ name: 'size', description: '', inputSchema: {}, execute() {
        return { content: [{ type: 'text', text: process.env.ACME_TOKEN.length + JSON.stringify(api.options) }] };
      } });
    } };`,
  });
  const call = () => json('call', getAlisioToolName('key', 'size'), '--plugin', 'key.mjs');
  const [, command] = /run: DEV3D_HOME=.* dev3d (.*secret set .*)/.exec((await call()).content);
  expect((await pipe('a-long-token', ...command.split(' '))).status).toBe(0);
  await run('config', 'key', 'limit=3', 'tags=["a"]', 'tone=dry', '--plugin', 'key.mjs');
  expect(await call()).toEqual({ ok: true, content: '12{"limit":3,"tags":["a"],"tone":"dry"}' });
});

it("reports the setting that is missing from the pre-flight of a package, and shows a server's tools", async () => {
  const { path, run } = createCliFixture();
  cpSync(join(examples, 'octipus-wordcount'), path('work/source'), { recursive: true });
  const file = path('work/source/octipus-plugin.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"type": "text"', '"type": "text", "required": true'));
  expect((await run('test', 'source')).stdout).toContain('dev3d test --setting pace=<value>');
  expect((await run('test', 'source', '--setting', 'pace=60')).status).toBe(0);
  await run('pack', join(examples, 'agent-checklist'), '--out', 'list.tar.gz');
  expect((await run('inspect', 'list.tar.gz')).stdout).toContain('those of the MCP server list');
});

it('fails the pre-flight of a plugin whose server does not start, though its skill loads', async () => {
  const { path, json } = createCliFixture();
  cpSync(join(examples, 'agent-checklist'), path('work/source'), { recursive: true });
  writeFileSync(path('work/source/server.mjs'), 'throw new Error("no database");');
  expect(await json('test', 'source')).toMatchObject({
    ok: false,
    errors: [expect.stringContaining('no database')],
  });
});

it('prints a warning once when it installs a plugin', async () => {
  const fixture = createCliFixture();
  fixture.write({
    'kit/.claude-plugin/plugin.json': '{"name":"kit"}',
    'kit/commands/plan.md': '---\nmodel: opus\n---\nPlan.',
  });
  const { status, stdout, stderr } = await fixture.run('install', fixture.path('kit'), '--yes');
  expect(status).toBe(0);
  expect((stdout + stderr).match(/"model"/g)).toHaveLength(1);
});
