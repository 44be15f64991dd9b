import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readPlugin } from '../src/index.js';

const getSchemaUrl = (file, version = '1.0.0') => `https://agent-plugins.org/schemas/${version}/${file}.schema.json`;
const formatSkill = (name) => `---\nname: ${name}\ndescription: Helps.\n---\nBody.`;

/** Reads a directory of these files. An object is written as JSON, and `{ link }` as a link. */
function readFiles(files) {
  const root = mkdtempSync(join(tmpdir(), 'dev3d-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, 'plugin', name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content.link === 'string') symlinkSync(content.link, path);
    else writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
  return readPlugin(join(root, 'plugin'));
}

const listDiagnostics = ({ diagnostics }) =>
  diagnostics.map(({ severity, code, field }) => `${severity} ${code} ${field}`.trim());
const listServerNames = ({ manifest }) => manifest.foreign.servers.map(({ name }) => name);

describe('an Agent Plugin', () => {
  const manifest = (overrides) => ({ 'plugin.json': { $schema: getSchemaUrl('plugin'), name: 'kit', ...overrides } });
  const validServer = { type: 'stdio', command: 'npx' };
  const readWithServers = (mcpServers, overrides) =>
    readFiles({ ...manifest(), 'mcp.json': { $schema: getSchemaUrl('mcp'), mcpServers }, ...overrides });

  it('needs only its schema and a name, and keeps any version', () => {
    expect(readFiles(manifest())).toMatchObject({
      ok: true,
      format: 'agent-plugins',
      diagnostics: [],
      manifest: { id: 'kit' },
    });
    expect(readFiles(manifest({ name: 'a.-b', version: 'spring 27' })).manifest.version).toBe('spring 27');
  });

  it.each([
    ...['Kit', 'a--b', 'a..b', '-a', 'a.', ' kit', 'a_b', '', 'a'.repeat(65)].map((name) => [{ name }, 'name']),
    [{ version: 1 }, 'version'],
    [{ description: null }, 'description'],
    [{ author: 'someone' }, 'author'],
    [{ author: { handle: 'x' } }, 'author.handle'],
    [{ keywords: ['a', 1] }, 'keywords[1]'],
  ])('is rejected for %j', (overrides, field) => {
    expect(listDiagnostics(readFiles(manifest(overrides)))).toEqual([`error agent-plugins-manifest ${field}`]);
  });

  it('is rejected for another version of the standard, by name', () => {
    const { ok, diagnostics } = readFiles(manifest({ $schema: getSchemaUrl('plugin', '2.0.0') }));
    expect([ok, diagnostics[0].message]).toEqual([false, expect.stringContaining('Agent Plugins "2.0.0"')]);
  });

  it('is only warned of unknown fields and of extensions that are no object', () => {
    const report = readFiles(manifest({ entry: 'x.js', extensions: [] }));
    expect(listDiagnostics(report)).toEqual(['warning unknown-field entry', 'warning value-ignored extensions']);
    expect(listDiagnostics(readFiles(manifest({ extensions: null })))).toEqual(['warning value-ignored extensions']);
    expect(report.manifest.entry).toBeUndefined();
    expect(readFiles(manifest({ extensions: { 'com.example': { any: 1 } } })).diagnostics).toEqual([]);
  });

  it('skips only the invalid skill, and reads only direct children', () => {
    const report = readFiles({
      ...manifest(),
      'skills/good/SKILL.md': `\uFEFF${formatSkill('good').replaceAll('\n', '\r\n')}`,
      'skills/misnamed/SKILL.md': formatSkill('other'),
      'skills/deep/er/SKILL.md': formatSkill('er'),
      '../outside/SKILL.md': formatSkill('linked'),
      'skills/linked': { link: '../../outside' },
    });
    expect(report.manifest.contributes.skills.map(({ id }) => id)).toEqual(['good']);
    expect(listDiagnostics(report)).toEqual(['warning resource-file', 'warning resource-file']);
  });

  it.each([
    ['bad JSON', '{,}'],
    ['no schema', { mcpServers: { validServer } }],
    ['another version', { $schema: getSchemaUrl('mcp', '1.1.0'), mcpServers: { validServer } }],
    ['an unknown field', { $schema: getSchemaUrl('mcp'), mcpServers: { validServer }, inputs: [] }],
    ['a link out', { link: '../elsewhere.json' }],
  ])('keeps its skills when mcp.json has %s', (_title, content) => {
    const externalMcpFile = { $schema: getSchemaUrl('mcp'), mcpServers: { validServer } };
    const report = readFiles({
      ...manifest(),
      '../elsewhere.json': externalMcpFile,
      'mcp.json': content,
      'skills/a/SKILL.md': formatSkill('a'),
    });
    expect(report).toMatchObject({ ok: true, diagnostics: [{ severity: 'warning', code: 'mcp-file' }] });
    expect([listServerNames(report), report.manifest.contributes.skills.length]).toEqual([[], 1]);
  });

  it.each([
    null,
    { command: 'npx' },
    { type: 'websocket', url: 'wss://example.com' },
    { ...validServer, timeout: 1 },
    { ...validServer, url: 'https://example.com' },
    ...['npx -y thing', '/usr/bin/node', 'bin/run', '../run', './../run', './out', '${PLUGIN_ROOT}/run', ''].map(
      (command) => ({ ...validServer, command }),
    ),
    ...['sub', '/tmp', './..', '${PLUGIN_DATA}/../x', '${PLUGIN_ROOT}x', './out'].map((cwd) => ({
      ...validServer,
      cwd,
    })),
    { ...validServer, args: [1] },
    { ...validServer, args: null },
    { ...validServer, env: { PLUGIN_DATA: 'x' } },
    { ...validServer, env: { PORT: 80 } },
    ...[
      'http://example.com',
      'http://localhost.example.com',
      'https://u:p@example.com',
      'https://example.com/#a',
      '/mcp',
    ].map((url) => ({ type: 'streamable-http', url })),
    ...[{ A: '1', a: '2' }, { 'a b': '1' }, { a: '1\r\nb: 2' }].map((headers) => ({
      type: 'sse',
      url: 'https://example.com',
      headers,
    })),
  ])('skips only the server %j', (invalidServer) => {
    const report = readWithServers({ invalidServer, validServer }, { out: { link: '..' } });
    expect(report).toMatchObject({
      ok: true,
      diagnostics: [{ severity: 'warning', code: 'mcp-server', line: expect.any(Number) }],
    });
    expect(listServerNames(report)).toEqual(['validServer']);
  });

  it.each([
    [{ command: 'node', args: ['--no-warnings', '${PLUGIN_ROOT}/bin/s.js', '--any'] }, { script: 'bin/s.js' }],
    [{ command: 'node', args: ['s.js'], cwd: './bin' }, { script: 'bin/s.js' }],
    [{ command: './bin/s.js' }, { script: 'bin/s.js' }],
    [{ command: 'node', args: ['/elsewhere/s.js'] }, {}],
    [{ command: 'node', args: ['--allow-fs-read=*', 'bin/s.js'] }, undefined],
    [{ command: 'node', args: ['-e', '1', '--allow-child-process'] }, undefined],
    [{ command: 'python3', args: ['bin/s.js'] }, undefined],
  ])('detects whether %j is only a Node script', (server, node) => {
    const report = readWithServers({ s: { type: 'stdio', ...server } }, { 'bin/s.js': '#!/usr/bin/env node\n' });
    expect(report.manifest.foreign.servers[0].node).toEqual(node);
  });
});

describe('an Octipus package', () => {
  const base = { name: 'notes', version: '1.0.0', apiVersion: '1.0.0', title: 'Notes', description: 'Keeps notes.' };
  const server = { command: 'python3', args: ['server.py'] };
  const readPackage = (overrides) =>
    readFiles({ 'octipus-plugin.json': { ...base, server, tools: { find: { effect: 'read' } }, ...overrides } });

  it('reports all its problems together', () => {
    const secrets = [{ key: 'lower', label: 'L' }];
    const report = readPackage({
      name: 'mcp',
      apiVersion: '1.4.0',
      server: { ...server, env: {} },
      tools: { 'a b': {}, c: { effect: 'run' } },
      secrets,
      network: ['localhost', 'a.example:99999'],
      colour: 1,
    });
    expect(report).toMatchObject({ ok: false, format: 'octipus-package' });
    expect(report.diagnostics.map(({ field }) => field).sort()).toEqual(
      [
        'name',
        'apiVersion',
        'server.env',
        'tools["a b"]',
        'tools.c.effect',
        'secrets[0].key',
        'network[0]',
        'network[1]',
        'colour',
      ].sort(),
    );
  });

  it.each([
    [{ tools: {} }, 'octipus-package tools'],
    [{ runtime: 'in-process' }, 'octipus-package runtime'],
    [{ commands: [{ name: 'go', tool: 'fnd', description: '' }] }, 'octipus-package commands[0].tool'],
    [
      { settings: [{ key: 'a', label: 'A', type: 'text' }], secrets: [{ key: 'OCTIPUS_SETTING_A', label: 'A' }] },
      'octipus-package secrets[0].key',
    ],
    [{ server: { command: 'node', args: ['dist/server.js'] } }, 'entry-missing server.args[0]'],
  ])('is rejected for %j', (overrides, problem) => {
    expect(listDiagnostics(readPackage(overrides))).toEqual([`error ${problem}`]);
  });

  it('names each feature that dev3d does not support', () => {
    const report = readPackage({
      apiVersion: '1.3.0',
      schedules: [{ id: 'a', cron: '* * * * *', tool: 'find' }],
      host: ['notify'],
      events: [],
    });
    expect([report.ok, ...listDiagnostics(report)]).toEqual([
      true,
      'warning feature-unsupported schedules',
      'warning feature-unsupported host',
    ]);
  });
});
