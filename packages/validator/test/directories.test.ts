import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { formatDiagnostic, readPlugin } from '@dev3d/validator';
import { expect, it } from 'vitest';
import { createPluginDirectory } from './directories.js';
import { listProblems, identity } from './manifests.js';

const formatManifest = (fields) => JSON.stringify({ ...identity, ...fields }, null, 2);
const createManifestWithEntry = (entry) => formatManifest({ entry, permissions: ['tools'] });
const examples = join(import.meta.dirname, '../../../examples');

it.each(readdirSync(examples).filter((name) => !name.includes('.')))(
  'reports no diagnostics for the example %s',
  (name) => {
    expect(readPlugin(join(examples, name))).toMatchObject({ ok: true, diagnostics: [] });
  },
);

it.each([
  ['a clean file', (text) => text],
  ['a file with a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('reports position, cause and fix in %s', (_, encodeFile) => {
  const text = formatManifest({ contributes: { models: [{ id: 'one', providerId: 'acme', tier: 'smal' }] } });
  const directory = relative(process.cwd(), createPluginDirectory({ 'plugin.json': encodeFile(text) }));
  expect(readPlugin(directory).diagnostics.map(formatDiagnostic)).toEqual([
    `${join(directory, 'plugin.json')}:12:17  warning  model-tier\n` +
      '  contributes.models[0].tier is "smal"; the model was dropped. Did you mean "small"?',
  ]);
});

it('points at an unknown key, and at the object with a missing field, in the order of the file', () => {
  const directory = createPluginDirectory({
    'plugin.json': formatManifest({ autor: 'Acme', secrets: [{ key: 'token' }] }),
  });
  expect(readPlugin(directory)).toMatchObject({
    ok: false,
    id: 'acme.notes',
    diagnostics: [
      { field: 'autor', line: 7, column: 3 },
      { field: 'secrets[0].label', line: 9, column: 5 },
    ],
  });
});

it('computes positions for thousands of diagnostics', () => {
  const directory = createPluginDirectory({
    'plugin.json': formatManifest({ contributes: { skills: Array(9000).fill(0) } }),
  });
  expect(readPlugin(directory).diagnostics.map(({ line }) => line)).toEqual(
    Array.from({ length: 9000 }, (_, index) => index + 9),
  );
});

it('reports a missing entry beside other problems, and lists the paths that could fix it', () => {
  const directory = createPluginDirectory({
    'plugin.json': formatManifest({ id: 'x', entry: 'dist/index.js', permissions: ['tools'] }),
  });
  const report = readPlugin(relative(process.cwd(), directory));
  expect(listProblems(report)).toEqual(['plugin-id id', 'entry-missing entry']);
  expect(report.diagnostics[1]!.message).toContain('entry module "dist/index.js" does not exist');
  expect(report.id).toBeUndefined();
  expect(report.inputs).toEqual(['plugin.json', 'dist/index.js', 'dist'].map((name) => join(directory, name)));
});

it('rejects an entry that is a directory', () => {
  expect(
    listProblems(
      readPlugin(createPluginDirectory({ 'plugin.json': createManifestWithEntry('src'), 'src/index.js': '' })),
    ),
  ).toEqual(['entry-missing entry']);
});

it('follows links to and within the directory, but not out of it', () => {
  const root = createPluginDirectory({
    'notes/plugin.json': createManifestWithEntry('lib/index.js'),
    'notes/src/index.js': '',
    'notes-other/index.js': '',
  });
  symlinkSync(join(root, 'notes'), join(root, 'linked'), 'junction');
  symlinkSync(join(root, 'notes/src'), join(root, 'notes/lib'), 'junction');
  expect(readPlugin(join(root, 'linked'))).toMatchObject({
    ok: true,
    inputs: expect.arrayContaining([join(root, 'notes/src/index.js')]),
  });

  rmSync(join(root, 'notes/lib'));
  symlinkSync(join(root, 'notes-other'), join(root, 'notes/lib'), 'junction');
  expect(listProblems(readPlugin(join(root, 'linked')))).toEqual(['entry-outside entry']);
});

it('reports a manifest that is absent, a directory, or too large', () => {
  const root = createPluginDirectory({
    'odd/plugin.json/file': '',
    'big/plugin.json': formatManifest({ name: 'x'.repeat(5_000_000) }),
  });
  expect(readPlugin(root)).toMatchObject({
    diagnostics: [{ code: 'manifest-missing' }],
    inputs: expect.arrayContaining([join(root, 'plugin.json'), join(root, 'package.json')]),
  });
  expect(listProblems(readPlugin(join(root, 'absent')))).toEqual(['manifest-missing']);
  expect(listProblems(readPlugin(join(root, 'odd')))).toEqual(['manifest-unreadable']);
  expect(listProblems(readPlugin(join(root, 'big')))).toEqual(['json-size']);
});

it.skipIf(process.platform === 'win32')('does not block on a pipe named plugin.json', () => {
  const directory = createPluginDirectory({});
  execFileSync('mkfifo', [join(directory, 'plugin.json')]);
  expect(listProblems(readPlugin(directory))).toEqual(['manifest-unreadable']);
});
