import { join } from 'node:path';
import { readPlugin, validateManifest } from '@dev3d/validator';
import { withIdentity } from '@dev3d/validator/internal';
import { describe, expect, it } from 'vitest';
import { createPluginDirectory } from './directories.js';
import { listProblems, identity } from './manifests.js';

const tool = { name: 'count', description: 'Counts.', parameters: {} };
const octipus = { name: 'tally', version: '1', description: '', main: 'index.ts', apiVersion: '1.0.0', tools: [tool] };
const readOctipus = (fields) =>
  readPlugin(createPluginDirectory({ 'plugin.json': { ...octipus, ...fields }, 'index.ts': '' }));

it.each([
  ['dev3d', { 'plugin.json': identity }],
  ['dev3d', { 'plugin.json': { ...identity, main: 'index.js' } }],
  ['dev3d', { 'package.json': { name: 'left-pad' } }],
  ['octipus', { 'plugin.json': { ...octipus, id: 'tally' } }],
  ['octipus', { 'plugin.json': { name: 'tally', tools: [] } }],
  ['octipus', { 'plugin.json': '{ "name": "tally", "tools": [{ "parameters": { "entry": {} } }], }' }],
  ['octipus-package', { 'octipus-plugin.json': '' }],
  ['alisio', { 'alisio-plugin.json': '' }],
  ['alisio', { 'package.json': '{ "keywords": ["alisio-plugin"], }' }],
  ['agent-plugins', { 'plugin.json': '{ "$schema": "https://agent-plugins.org/schemas/9.0.0/plugin.schema.json", }' }],
  ['agent-plugins', { 'plugin.json': { name: 'tally' }, 'skills/count/SKILL.md': '' }],
])('detects %s in %j', (format, files) => {
  expect(readPlugin(createPluginDirectory(files)).format).toBe(format);
});

it("does not let a native manifest claim another format's traits", () => {
  expect(validateManifest({ ...identity, foreign: { toolPrefix: '' } }).manifest).not.toHaveProperty('foreign');
});

describe('an Octipus manifest', () => {
  it('prefers capabilities.tools, and turns flat parameters into a schema', () => {
    const parameters = {
      text: { type: 'string', description: 'What to count.', required: true },
      unit: { type: 'string', enum: ['word', 'line'], default: 'word', required: true },
      skip: { type: 'list', items: {} },
    };
    const report = readOctipus({ capabilities: { tools: [{ ...tool, name: 'tally', parameters }] }, extra: 1 });
    expect(listProblems(report)).toEqual(['value-ignored capabilities.tools[0].parameters.skip.type']);
    expect(report.manifest).toMatchObject({ id: 'tally', contributes: { toolNames: ['tally'] } });
    expect(report.manifest.foreign.adapterData.tools[0].parameters).toEqual({
      type: 'object',
      properties: {
        text: { type: 'string', description: 'What to count.' },
        unit: { type: 'string', enum: ['word', 'line'], default: 'word' },
        skip: {},
      },
      required: ['text'],
    });
  });

  it.each([
    [undefined, ['octipus-legacy apiVersion']],
    [' 1.0.7-beta ', []],
    ...['1', '1.0', '^1.0.0', '1.1.0', '2.0.0', '0.9.0', 1].map((each) => [each, ['octipus-api-version apiVersion']]),
  ])('validates the apiVersion %j', (apiVersion, expected) => {
    expect(listProblems(readOctipus({ apiVersion }))).toEqual(expected);
  });

  it('reports all its errors at once, by its own fields', () => {
    const report = readOctipus({ version: '', main: 'dist/index.js', tools: [{ name: 'count' }], secrets: { a: '' } });
    expect(listProblems(report).sort()).toEqual([
      'entry-missing main',
      'octipus-manifest secrets',
      'octipus-manifest version',
      'octipus-tool tools[0].description',
      'octipus-tool tools[0].parameters',
    ]);
    expect(report.diagnostics.find(({ field }) => field === 'main').message).toContain('is not built');
    expect(listProblems(readOctipus({ tools: undefined, main: '../x.ts' })).sort()).toEqual([
      'entry-path main',
      'octipus-tool tools',
    ]);
  });

  it('names the capabilities that have no effect', () => {
    expect(listProblems(readOctipus({ capabilities: { commands: [{ name: 'go' }], events: [] } }))).toEqual([
      'feature-unsupported capabilities.commands',
    ]);
  });
});

describe('an Alisio plugin', () => {
  const keywords = ['alisio-plugin'];
  const scripts = { 'index.js': '', 'a.js': '', 'b.js': '', 'dist/index.js': '' };
  const defaultExport = { id: 'acme.hello', version: '0.1.0', apiVersion: 1, setup: 'function' };

  it.each([
    ['a.js', { 'alisio-plugin.json': { apiVersion: 1, entry: './a.js' }, 'package.json': { keywords, main: 'b.js' } }],
    ['a.js', { 'package.json': { keywords, main: 'b.js', exports: './a.js' } }],
    ['a.js', { 'package.json': { keywords, exports: { '.': { default: './b.js', import: { node: './a.js' } } } } }],
    ['b.js', { 'package.json': { keywords, main: 'b.js', exports: { './other': './a.js' } } }],
    ['index.js', { 'package.json': { keywords } }],
  ])('resolves the entry %s from %j', (entry, files) => {
    const report = readPlugin(createPluginDirectory({ ...scripts, ...files }));
    expect(report.manifest).toMatchObject({ entry, foreign: { identityOpen: true } });
    expect(report.id).toBeUndefined();
  });

  it.each([
    [['alisio-manifest apiVersion'], { 'alisio-plugin.json': { apiVersion: '1', entry: 'a.js' } }],
    [['entry-path entry'], { 'alisio-plugin.json': { apiVersion: 1, entry: '../a.js' } }],
    [['alisio-keyword keywords'], { 'package.json': { peerDependencies: { '@alisio/sdk': '*' } } }],
    [['entry-missing exports["."].import'], { 'package.json': { keywords, exports: { '.': { import: './x.js' } } } }],
  ])('is rejected with %j', (expected, files) => {
    expect(listProblems(readPlugin(createPluginDirectory({ ...scripts, ...files })))).toEqual(expected);
  });

  it('may be one file, alone or in its package', () => {
    const standaloneDirectory = createPluginDirectory(scripts);
    expect(readPlugin(join(standaloneDirectory, 'a.js'))).toMatchObject({
      ok: true,
      directory: standaloneDirectory,
      isSingleFile: true,
    });
    const packageDirectory = createPluginDirectory({ ...scripts, 'package.json': { keywords } });
    const report = readPlugin(join(packageDirectory, 'dist/index.js'));
    expect(report).toMatchObject({ directory: packageDirectory, manifest: { entry: 'dist/index.js' } });
    expect(report.isSingleFile).toBeUndefined();
  });

  it('validates its default export, but only warns of an unknown category', () => {
    const provisionalReport = readPlugin(join(createPluginDirectory(scripts), 'a.js'));
    const report = withIdentity(provisionalReport, { ...defaultExport, categories: ['tools', 'games'] });
    expect(listProblems(report)).toEqual(['alisio-category categories[1]']);
    expect(report).toMatchObject({ ok: true, id: 'acme.hello', manifest: { version: '0.1.0', name: 'acme.hello' } });
    expect(
      listProblems(withIdentity(provisionalReport, { id: 'Acme', version: '1.0.0+5', apiVersion: '1', name: '' })),
    ).toEqual(['id', 'version', 'apiVersion', 'name', 'setup'].map((field) => `alisio-contract ${field}`));
    expect(withIdentity(provisionalReport, null).ok).toBe(false);
  });
});
