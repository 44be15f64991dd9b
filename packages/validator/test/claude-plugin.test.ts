import { symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readPlugin } from '../src/index.js';
import { createPluginDirectory } from './directories.js';

const MANIFEST = '.claude-plugin/plugin.json';
const createMarkdown = (header: string, body = 'Body.') => `---\n${header}\n---\n${body}`;
const readFiles = (files) => readPlugin(createPluginDirectory(files));
const readClaudePlugin = (files, manifest = {}) => readFiles({ [MANIFEST]: { name: 'kit', ...manifest }, ...files });
const listCodes = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const createHooks = (event, handler, matcher = '') => ({ hooks: { [event]: [{ matcher, hooks: [handler] }] } });

describe('a Claude Code plugin', () => {
  it('provides skills, commands and agents from the default directories', () => {
    const report = readClaudePlugin({
      'skills/lint/SKILL.md': createMarkdown('name: Lint Rules', 'Checks style.\n\nSee ${CLAUDE_SKILL_DIR}/a.md'),
      'skills/ship/SKILL.md': createMarkdown('disable-model-invocation: yes\narguments: tag', '$tag $1 $ARGUMENTS[2]'),
      'commands/git/tidy.md': 'Tidy $ARGUMENTS',
      'agents/critic.md': createMarkdown('description: Reviews.\ntools: Read, Bash(git add:*)\nmodel: inherit'),
    });
    expect(report).toMatchObject({ ok: true, format: 'claude-plugin', id: 'kit', diagnostics: [] });
    expect(report.manifest.permissions).toEqual(['skills', 'agents']);
    expect(report.manifest.contributes.skills).toMatchObject([
      { id: 'Lint Rules', description: 'Checks style.', body: expect.stringContaining('ROOT}/skills/lint/a.md') },
    ]);
    const { prompts, agents } = report.manifest.foreign.resources;
    expect(prompts).toMatchObject([{ name: 'ship', body: '$1 $2 $3' }, { name: 'git:tidy' }]);
    expect(agents).toEqual([
      { name: 'critic', description: 'Reviews.', instructions: 'Body.', tools: ['read_file', 'Bash(git add:*)'] },
    ]);
  });

  it('adds the paths in "skills", and replaces the default directory with "commands"', () => {
    const files = { 'skills/a/SKILL.md': 'A', 'more/b/SKILL.md': 'B', 'commands/c.md': 'C', 'other/d.md': 'D' };
    const report = readClaudePlugin(files, { skills: ['./skills/a', './more'], commands: './other/d.md' });
    expect(report.diagnostics).toEqual([]);
    expect(report.manifest.contributes.skills.map(({ id }) => id)).toEqual(['a', 'b']);
    expect(report.manifest.foreign.resources.prompts.map(({ name }) => name)).toEqual(['d']);
  });

  it('reads no file outside its directory', () => {
    const outside = createPluginDirectory({ 'a.md': 'Private', 'servers.json': { s: { command: 'x' } } });
    const manifest = { name: 'kit', commands: outside, mcpServers: './link/servers.json', agents: './link' };
    const directory = createPluginDirectory({ [MANIFEST]: manifest });
    symlinkSync(outside, join(directory, 'link'), 'junction');
    const report = readPlugin(directory);
    expect(listCodes(report)).toEqual(['resource-folder', 'resource-folder', 'mcp-file']);
    expect(report.manifest.permissions).toEqual([]);
  });

  it('is named after its directory if it has no manifest', () => {
    const directory = createPluginDirectory({ 'commands/a.md': 'A' });
    expect(readPlugin(directory)).toMatchObject({ format: 'claude-plugin', id: basename(directory).toLowerCase() });
  });

  it.each([{ name: 'two words' }, { commands: 3 }, { userConfig: { key: { type: 'date' } } }])(
    'is rejected for the manifest field %j',
    (fields) => expect(listCodes(readClaudePlugin({}, fields))).toEqual(['foreign-manifest']),
  );

  it('converts userConfig and variables to settings and secrets', () => {
    const servers = {
      api: { type: 'http', url: '${BASE:-https://example.com}/mcp', headers: { 'x-key': '${API_KEY}' } },
      local: { command: '${CLAUDE_PLUGIN_ROOT}/run', args: ['${user_config.depth}'] },
      socket: { type: 'ws', url: 'https://example.com' },
    };
    const userConfig = { depth: { type: 'number', default: 2 }, token: { type: 'string', sensitive: true } };
    const report = readClaudePlugin({ '.mcp.json': servers }, { userConfig });
    expect(listCodes(report)).toEqual(['mcp-server']);
    expect(report.manifest).toMatchObject({
      settings: [{ key: 'depth' }, { key: 'BASE', default: 'https://example.com' }],
      secrets: [{ key: 'token' }, { key: 'API_KEY' }],
      foreign: { servers: [{ type: 'streamable-http' }, { command: './run' }] },
    });
  });

  it.each([
    ['Stop', { 'hooks/hooks.json': createHooks('Stop', { type: 'command', command: 'true' }) }],
    ['"prompt"', { 'hooks/hooks.json': createHooks('PreToolUse', { type: 'prompt', prompt: 'Safe?' }) }],
    ['language servers', { '.lsp.json': {} }],
    ['headersHelper', { '.mcp.json': { s: { type: 'http', url: 'https://example.com', headersHelper: 'x' } } }],
    ['shell commands', { 'commands/a.md': 'Status: !`git status`' }],
  ])('loads with a warning that names %s', (name, files) => {
    const diagnostics = [{ code: 'feature-unsupported', message: expect.stringContaining(name) }];
    expect(readClaudePlugin(files)).toMatchObject({ ok: true, diagnostics });
  });

  it.each([
    [{ type: 'command', command: 'echo ${user_config.name}' }, ''],
    [{ type: 'command', command: 'true' }, '(unclosed'],
    [{ type: 'command', command: '../run', args: [] }, ''],
  ])('skips the invalid hook %j with the matcher %j', (handler, matcher) => {
    const report = readClaudePlugin({}, { hooks: createHooks('PreToolUse', handler, matcher) });
    expect(listCodes(report)).toEqual(['command-hook']);
    expect(report.manifest.foreign.commandHooks).toEqual([]);
  });
});

describe('the skills format', () => {
  it('names one skill after its front matter', () => {
    const report = readFiles({ 'SKILL.md': createMarkdown('name: pdf\ndescription: Reads PDFs.'), 'agents/a.md': 'A' });
    expect(report).toMatchObject({ format: 'skills', id: 'pdf', manifest: { description: 'Reads PDFs.' } });
  });

  it.each(['', 'skills/', '.claude/skills/'])('reads the skill directories in "%s"', (prefix) => {
    const report = readFiles({ [`${prefix}a/SKILL.md`]: 'A', [`${prefix}b/SKILL.md`]: 'B' });
    expect(report).toMatchObject({
      format: 'skills',
      manifest: { contributes: { skills: [{ id: 'a' }, { id: 'b' }] } },
    });
  });

  it('rejects a directory whose only skill is invalid', () => {
    expect(listCodes(readFiles({ 'SKILL.md': '---\nname: a' }))).toEqual(['foreign-manifest', 'resource-file']);
  });

  it.each([
    ['description: Plans. Use for: tags', 'Plans. Use for: tags'],
    ['description: Plans.\nargument-hint: [a] [b]\nallowed-tools:\n  - Read', 'Plans.'],
    ['description: "Quoted" and more', '"Quoted" and more'],
    ['description: **Bold** text', '**Bold** text'],
    ['description: `code` first', '`code` first'],
    ['description: Use when: a\n  and b', 'Use when: a and b'],
    ['description: See:\n<example>\nuser: hi\n</example>', 'See:\n<example>\nuser: hi\n</example>'],
  ])('loads the front matter %j, with a warning that names the skill', (header, description) => {
    const report = readFiles({ 'plan/SKILL.md': createMarkdown(header) });
    expect(report.manifest.contributes.skills).toMatchObject([{ id: 'plan', description }]);
    expect(report.diagnostics).toMatchObject([
      { code: 'front-matter-syntax', message: expect.stringContaining('"plan"') },
    ]);
  });
});

it.each([
  ['Gemini CLI extension', { 'gemini-extension.json': {}, 'skills/a/SKILL.md': 'A' }],
  ['Codex plugin', { '.codex-plugin/plugin.json': {} }],
  ['Cursor plugin', { '.cursor-plugin/plugin.json': {}, 'commands/a.md': 'A' }],
  ['VS Code extension', { 'package.json': { engines: { vscode: '^1' } } }],
  ['dev3d import', { '.mcp.json': { mcpServers: {} } }],
  ['dev3d source add', { '.claude-plugin/marketplace.json': {} }],
  ['uvx', { 'pyproject.toml': 'dependencies = ["mcp>=1"]' }],
])('rejects an unsupported layout with a message that contains "%s"', (text, files) => {
  const diagnostics = [{ code: 'layout-unsupported', message: expect.stringContaining(text) }];
  expect(readFiles(files)).toMatchObject({ ok: false, diagnostics });
});

it("prefers a Claude Code manifest to other hosts' manifests beside it", () => {
  const report = readClaudePlugin({ 'gemini-extension.json': {}, '.claude-plugin/marketplace.json': {} });
  expect(report).toMatchObject({ ok: true, format: 'claude-plugin' });
});
