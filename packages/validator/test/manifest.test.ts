import { HOST_VERSION } from '@dev3d/core/internal';
import { formatDiagnostic, validateManifest } from '@dev3d/validator';
import { describe, expect, it } from 'vitest';
import { listProblems, identity, validateFields } from './manifests.js';

const setting = { key: 'url', label: 'URL', type: 'string', default: '' };
const select = { ...setting, type: 'select', options: ['low', 'high'] };

it('normalizes a minimal manifest, trimmed and without $schema', () => {
  const contributes = {
    providers: [],
    models: [],
    skills: [],
    roleTemplates: [],
    pipelines: [],
    routingRules: [],
    uiPanels: [],
    toolNames: [],
  };
  expect(validateFields({ $schema: './plugin.schema.json', name: '  Notes\n', entry: null })).toStrictEqual({
    ok: true,
    manifest: { ...identity, permissions: [], settings: [], contributes },
    diagnostics: [],
  });
});

it('shares no default between manifests', () => {
  validateFields({}).manifest!.contributes.toolNames.push('leak');
  expect(validateFields({}).manifest!.contributes.toolNames).toEqual([]);
});

describe('a problem rejects the plugin', () => {
  it.each([
    [{ id: 'notes' }, 'plugin-id id'],
    [{ id: 'Acme.Notes' }, 'plugin-id id'],
    [{ id: 'acme.-notes' }, 'plugin-id id'],
    [{ id: `a.${'b'.repeat(63)}` }, 'plugin-id id'],
    [{ name: '  ' }, 'plugin-name name'],
    [{ version: '1.2' }, 'plugin-version version'],
    [{ version: 'v1.2.3' }, 'plugin-version version'],
    [{ description: undefined }, 'plugin-description description'],
    [{ apiVersion: '2' }, 'api-version apiVersion'],
    [{ apiVersion: '10' }, 'api-version apiVersion'],
    [{ apiVersion: 2 }, 'api-version apiVersion'],
    [{ permissions: 'tools' }, 'permission permissions'],
    [{ permissions: ['ui', 'root'] }, 'permission permissions[1]'],
    [{ contributes: [] }, 'manifest-shape contributes'],
    ...['', '/srv/a.js', '\\\\host\\a.js', 'C:a.js', '../a.js', 'a\\..\\..\\b.js', 'a\0.js'].map((entry) => [
      { entry, permissions: ['tools'] },
      'entry-path entry',
    ]),
    [{ settings: {} }, 'setting settings'],
    [{ settings: [{ ...setting, key: '__proto__' }] }, 'setting-key settings[0].key'],
    [{ settings: [setting, setting] }, 'setting-key settings[1].key'],
    [{ settings: [{ ...setting, label: undefined }] }, 'setting settings[0].label'],
    [{ settings: [{ ...setting, type: 'text' }] }, 'setting settings[0].type'],
    [{ settings: [{ ...setting, default: undefined }] }, 'setting-default settings[0].default'],
    [{ settings: [{ ...setting, type: 'number', default: '3' }] }, 'setting-default settings[0].default'],
    [{ settings: [{ ...setting, type: 'number', default: 3, min: 4 }] }, 'setting-default settings[0].default'],
    [{ settings: [{ ...setting, type: 'number', default: 3, min: 4, max: 2 }] }, 'setting settings[0].min'],
    [{ settings: [{ ...setting, type: 'select' }] }, 'setting settings[0].options'],
    [{ settings: [{ ...select, default: 'mid' }] }, 'setting-default settings[0].default'],
    [{ secrets: [{ key: 'api-key', label: 'Key' }] }, 'secret secrets[0].key'],
    [
      {
        secrets: [
          { key: 'a', label: 'A' },
          { key: 'a', label: 'B' },
        ],
      },
      'secret secrets[1].key',
    ],
    [{ activation: 'lazy' }, 'activation activation'],
    [{ engines: { dev3d: 'newest' } }, 'engines engines.dev3d'],
    [{ engines: { dev3d: `>${HOST_VERSION}` } }, 'engines-mismatch engines.dev3d'],
    [{ access: { workspace: 'all' } }, 'access access.workspace'],
    [{ access: { spawn: 'false' } }, 'access access.spawn'],
    [{ access: { netwrok: [] } }, 'access access.netwrok'],
    [{ access: { env: ['AWS_*'] } }, 'access access.env[0]'],
    [{ access: { write: ['out', 'logs/*'] } }, 'access-path access.write[1]'],
    [{ access: { network: ['https://example.com'] } }, 'access-host access.network[0]'],
    [{ access: { network: [{ setting: 'url' }] } }, 'access-host access.network[0].setting'],
    [
      { settings: [{ ...select, default: 'low' }], access: { network: [{ setting: 'url' }] } },
      'access-host access.network[0].setting',
    ],
  ])('%j', (fields, problem) => {
    const report = validateFields(fields);
    expect(listProblems(report)).toEqual([problem]);
    expect(report.ok).toBe(false);
    expect(report.manifest).toBeUndefined();
  });

  it.each([null, undefined, 'text', 3, []])('a manifest that is %j', (value) => {
    expect(listProblems(validateManifest(value))).toEqual(['manifest-shape']);
  });

  it('and every problem is reported at once, with the warnings', () => {
    const report = validateManifest({
      id: 'x',
      apiVersion: '2',
      permissions: ['a', 'b'],
      contributes: { skills: [1] },
    });
    expect(listProblems(report)).toEqual([
      'plugin-id id',
      'plugin-name name',
      'plugin-version version',
      'plugin-description description',
      'api-version apiVersion',
      'permission permissions[0]',
      'permission permissions[1]',
      'skill contributes.skills[0]',
    ]);
  });

  it('and an API mismatch names both versions', () => {
    expect(validateFields({ apiVersion: '2.1' }).diagnostics[0]!.message).toContain(
      '"2.1", but this host implements API 1',
    );
  });
});

it.each([
  { id: `a.${'b'.repeat(62)}`, version: '1.2.3-beta.1', apiVersion: '1.2' },
  {
    activation: 'onDemand',
    engines: { dev3d: `^${HOST_VERSION}` },
    secrets: [{ key: 'token', label: 'Token', required: true }],
  },
  {
    settings: [{ ...setting, default: '> ' }],
    access: {
      workspace: 'none',
      read: ['~/notes'],
      network: ['*', '*.example.com', '[::1]:80', { setting: 'url' }],
      env: ['TZ'],
      spawn: true,
    },
  },
])('keeps %j as it is', (fields) => {
  expect(validateFields(fields)).toMatchObject({ manifest: fields, diagnostics: [] });
});

it('reads an entry written with backslashes on every system', () => {
  expect(validateFields({ entry: 'dist\\index.js', permissions: ['tools'] }).manifest!.entry).toBe('dist/index.js');
});

describe('a warning keeps the plugin', () => {
  it.each([
    [{ apiVersion: 1.2 }, 'api-version-number', 'Write "1.2"'],
    [{ entry: 'index.js' }, 'entry-without-permissions', 'declares an entry module but no permissions.'],
    [
      { permissions: ['tools'] },
      'tools-without-entry',
      'asks for the "tools" permission but ships no code, so it cannot register one.',
    ],
    [{ contributes: { routingRules: [{ id: 'r' }] } }, 'permission-undeclared', 'Add "routing"'],
    [{ contributes: { models: {} } }, 'contribution-list', 'Use a list.'],
    [{ homepage: 'javascript:alert(1)' }, 'value-ignored', 'https://'],
    [{ contribute: {} }, 'unknown-field', 'Did you mean "contributes"?'],
    [{ contributes: { settings: [] } }, 'unknown-field', 'Did you mean "settings" at the top level'],
    [{ models: [] }, 'unknown-field', 'Did you mean "models" inside "contributes"?'],
    [{ constructor: 1 }, 'unknown-field', 'Remove it.'],
  ])('%j', (fields, code, expectedText) => {
    expect(validateFields(fields)).toMatchObject({
      ok: true,
      diagnostics: [{ severity: 'warning', code, message: expect.stringContaining(expectedText) }],
    });
  });

  it('and __proto__ is one more unknown key', () => {
    const report = validateFields(JSON.parse('{ "__proto__": { "entry": "hidden.js" } }'));
    expect(listProblems(report)).toEqual(['unknown-field __proto__']);
    expect(report.manifest!.entry).toBeUndefined();
  });
});

it('truncates and escapes text from a plugin', () => {
  const unsafeText = `\u001b[2J\u009b\u202e\n${'x'.repeat(10_000)}`;
  const { diagnostics } = validateFields({ id: unsafeText, [unsafeText]: 1 });
  expect(diagnostics).toHaveLength(2);
  for (const { field, message } of diagnostics) expect(field + message).toMatch(/^[ -~…]{1,350}$/);
});

it('formats a diagnostic that has no position', () => {
  expect(formatDiagnostic(validateFields({ permissions: ['tool'] }).diagnostics[0]!)).toBe(
    'error  permission\n  permissions[0] is "tool". Did you mean "tools"?',
  );
});

it('rejects a value that is too large, is cyclic or has too many diagnostics', () => {
  const cycle = {};
  cycle.self = cycle;
  expect(listProblems(validateFields({ name: 'x'.repeat(5_000_000) }))).toEqual(['json-size']);
  expect(listProblems(validateFields({ cycle }))).toEqual(['json-depth']);
  const report = validateFields({ contributes: { models: Array(500_000).fill({}) } });
  expect(report.ok).toBe(false);
  expect(listProblems(report).slice(10_000)).toEqual(['too-many-diagnostics']);
});
