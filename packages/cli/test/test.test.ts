import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readPlugin } from '@dev3d/validator';
import { describe, expect, it } from 'vitest';
import { BINARY, createCliFixture, createToolPlugin } from './fixture.js';

const EXAMPLES = join(import.meta.dirname, '../../../examples');
const isPlugin = (name) =>
  !readPlugin(join(EXAMPLES, name)).diagnostics.some(({ code }) => code === 'manifest-missing');

describe('the examples', () => {
  const directories = readdirSync(EXAMPLES, { withFileTypes: true }).filter((entry) => entry.isDirectory());

  it.each(directories.map(({ name }) => name).filter(isPlugin))('%s passes dev3d test', async (name) => {
    const directory = join(EXAMPLES, name);
    const required = readPlugin(directory).manifest?.secrets?.filter((secret) => secret.required) ?? [];
    const secrets = required.flatMap(({ key }) => ['--secret', `${key}=for-the-test`]);
    expect(await createCliFixture().json('test', directory, ...secrets)).toMatchObject({
      ok: true,
      errors: [],
      warnings: [],
    });
  });
});

it("passes in settings and secrets, and never the operator's own", async () => {
  const body = `if (api.settings.limit !== 5 || api.secrets.token !== 'a=b') throw new Error('wrong');
    return { ok: true, content: '' };`;
  const { run, pipe } = createCliFixture(
    createToolPlugin('acme.a', body, {
      settings: [{ key: 'limit', label: 'Limit', type: 'number', default: 1 }],
      secrets: [{ key: 'token', label: 'Token', required: true }],
    }),
  );
  const test = (...flags) => run('test', '../plugins/acme.a', '--strict', ...flags);
  await pipe('stored', 'secret', 'set', 'acme.a', 'token');
  expect(await test()).toMatchObject({ status: 1, stdout: expect.stringContaining('dev3d test --secret token=') });
  expect(await test('--secret', 'token=a=b', '--setting', 'limit=5')).toMatchObject({ status: 0, stderr: '' });
  expect(await test('--setting', 'limit=few')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a number'),
  });
  expect(await test('--secret', 'hunter2')).toMatchObject({
    status: 2,
    stderr: expect.not.stringContaining('hunter2'),
  });
});

it('annotates the line that threw, from the root of the repository, and fails on it only when strict', async () => {
  const { run, startProgram, path } = createCliFixture(
    createToolPlugin('acme.a', `throw new Error('100%\\n::error::no');`),
  );
  const args = [BINARY, 'test', '../plugins/acme.a', '--annotations'];
  const { status, stdout, stderr } = await startProgram(process.execPath, args, { GITHUB_WORKSPACE: path('.') }).ended;
  expect(status).toBe(0);
  expect(`${stdout}\n${stderr}`.split('\n').filter((line) => line.trimStart().startsWith('::'))).toEqual([
    expect.stringMatching(
      /^::warning file=plugins\/acme\.a\/index\.mjs,line=6,col=\d+,title=test-tool-threw::.*100%25/,
    ),
  ]);
  const strict = await run('test', '../plugins/acme.a', '--strict', '--annotations', '--json');
  expect(strict).toMatchObject({ status: 1, stderr: expect.stringMatching(/^::warning /) });
  expect(JSON.parse(strict.stdout)).toMatchObject({ ok: false, errors: [] });
});
