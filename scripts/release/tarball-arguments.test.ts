import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';

it.each([
  ['no-such-project', 'has no package.json'],
  ['. hots', 'There is no package "hots"'],
])('rejects "npm run tarballs -- %s" before the build', (args, cause) => {
  const cwd = resolve(import.meta.dirname, '../..');
  const { status, stdout, stderr } = spawnSync(`npm run tarballs -- ${args}`, { cwd, shell: true, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
  expect(stdout + stderr).not.toContain('--frozen-lockfile');
});
