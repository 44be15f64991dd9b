import { expect, it } from 'vitest';
import { BINARY, createCliFixture, createToolPlugin } from './fixture.js';

it.skipIf(process.platform === 'win32')('suggests a command that works in a shell without DEV3D_HOME', async () => {
  const { json, path, startProgram } = createCliFixture({
    ...createToolPlugin(
      'acme.a',
      `return { ok: true, content: (await import('node:fs')).readFileSync(api.workspaceRoot + '/note.txt', 'utf8') }`,
    ),
    'work/note.txt': 'file content',
  });
  const call = () => json('call', 'acme_a_run', '--plugins', path('plugins'));
  const [, command] = /run: (.*)/.exec((await call()).content);
  const script = `dev3d() { "${process.execPath}" "${BINARY}" "$@"; }; ${command}`;
  const env = { DEV3D_HOME: undefined, DEV3D_PLUGINS_DIR: undefined, HOME: path('user') };
  expect(await startProgram('sh', ['-c', script], env).ended).toMatchObject({ status: 0 });
  expect(await call()).toEqual({ ok: true, content: 'file content' });
});

it("does not rewrite a command in a plugin's own text", async () => {
  const content = 'Run: dev3d grant acme.a --spawn';
  const { json, path } = createCliFixture(createToolPlugin('acme.a', `return { ok: false, content: '${content}' };`));
  expect(await json('call', 'acme_a_run', '--plugins', path('plugins'))).toMatchObject({ ok: false, content });
});

it.each([
  ["'dev3d'", 'npx dev3d'],
  ['dev3d dev .', 'npx dev3d'],
  ['dev3d-other', 'dev3d'],
])('under the npm script %s, suggests the executable "%s"', async (script, executable) => {
  const secrets = [{ key: 'token', label: 'Token', required: true }];
  const { path, startProgram } = createCliFixture(createToolPlugin('acme.a', "return '';", { secrets }));
  const args = [BINARY, 'list', '--plugins', path('plugins')];
  const { stdout, stderr } = await startProgram(process.execPath, args, { npm_lifecycle_script: script }).ended;
  expect(stdout + stderr).toMatch(new RegExp(`Run: (\\w+=\\S+ )*${executable} --plugins`));
});
