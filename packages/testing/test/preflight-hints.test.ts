import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { validatePlugin } from '../src/preflight/validate-plugin.js';

const MANIFEST = {
  id: 'acme.hint',
  name: 'Hint',
  version: '1.0.0',
  description: 'Fails to start.',
  apiVersion: '1',
  entry: 'index.js',
  permissions: ['settings'],
  settings: [{ key: 'url', label: 'URL', type: 'string', default: '' }],
};

test.each([
  ['a build error', 'export function activate( {', false],
  [
    'an activation error that names the plugin directory',
    'export function activate() { throw new Error(DIRECTORY); }',
    true,
  ],
])('selects the setting hint for %s', async (_name, source, expectsHint) => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'dev3d-hint-'));
  writeFileSync(join(directory.path, 'plugin.json'), JSON.stringify(MANIFEST));
  writeFileSync(join(directory.path, 'index.js'), source.replace('DIRECTORY', JSON.stringify(directory.path)));
  const { errors } = await validatePlugin(directory.path);
  expect(errors).toHaveLength(1);
  expect(JSON.stringify(errors).includes('--setting')).toBe(expectsHint);
});
