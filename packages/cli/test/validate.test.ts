import { expect, it } from 'vitest';
import { createCliFixture, createManifest } from './fixture.js';

const validPlugin = { 'work/good/plugin.json': createManifest('acme.good') };

it('accepts a directory, or the path of its plugin.json', async () => {
  const { run } = createCliFixture(validPlugin);
  expect(await run('validate', 'good', 'good/plugin.json')).toEqual({
    status: 0,
    stdout: 'valid  good: acme.good 1.0.0\nvalid  good/plugin.json: acme.good 1.0.0\n',
    stderr: '',
  });
});

it('prints a line of JSON for each path, and exits with 1 when any is invalid', async () => {
  const { run } = createCliFixture({ ...validPlugin, 'work/bad/plugin.json': createManifest('Not An Id') });
  const { status, stdout } = await run('validate', 'bad', 'missing', 'good', '--json');
  expect(status).toBe(1);
  expect(stdout.trimEnd().split('\n').map(JSON.parse)).toMatchObject([
    { ok: false, manifest: null, diagnostics: [{ severity: 'error', field: 'id', line: 2, column: 9 }] },
    { ok: false, path: 'missing' },
    { ok: true, format: 'dev3d', manifest: { id: 'acme.good' }, diagnostics: [] },
  ]);
});

it('passes a plugin that has only warnings, and shows them', async () => {
  const { run } = createCliFixture({ 'work/plugin.json': createManifest('acme.old', { apiVersion: 1 }) });
  const { status, stdout } = await run('validate', '.');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^plugin\.json:6:17 +warning[^]*6 \| {3}"apiVersion": 1\n[^]*1 warning\n$/);
});

const invalidManifest = createManifest('acme.bad', { activation: 'soon' });

it.each([
  ['spaces', JSON.stringify(invalidManifest, null, 2)],
  ['tabs, CRLF and a BOM', `\ufeff${JSON.stringify(invalidManifest, null, '\t').replaceAll('\n', '\r\n')}`],
  ['one line after a BOM', `\ufeff${JSON.stringify(invalidManifest)}`],
  ['one line of nearly 4 MB', JSON.stringify(invalidManifest).replace(',', `,${' '.repeat(3_900_000)}`)],
])('points at the error in a file with %s', async (_, text) => {
  const { stdout } = await createCliFixture({ 'work/plugin.json': text }).run('validate', '.');
  const lines = stdout.split('\n');
  const caret = lines.findIndex((line) => line.endsWith('^'));
  expect(lines[caret - 1].slice(lines[caret].length - 1)).toMatch(/^"soon"/);
  expect(stdout).not.toMatch(/[\t\r]/);
  expect(stdout.length).toBeLessThan(1000);
});
