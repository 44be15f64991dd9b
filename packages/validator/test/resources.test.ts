import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readResourceDirectory } from '../src/internal/index.js';

const SKILL = `---
name: review
description: >-
  Reviews code:
  slowly.
license: MIT
metadata: { author: acme }
anything-else: true
---

# Review

---
Look twice.
`;
const ENTRY = {
  id: 'review',
  name: 'review',
  description: 'Reviews code: slowly.',
  body: '# Review\n\n---\nLook twice.',
  tags: [],
};

function createResourcePlugin(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dev3d-resources-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, 'plugin', name)), { recursive: true });
    writeFileSync(join(root, 'plugin', name), content);
  }
  return join(root, 'plugin');
}

const readSkills = (files) => readResourceDirectory(createResourcePlugin(files), 'skills', 'skills');

it.each([
  ['as it is', SKILL],
  ['with a byte order mark and CRLF', `\uFEFF${SKILL.replaceAll('\n', '\r\n')}`],
  ['with a blank first line and spaces after its dashes', `\n${SKILL.replace(/^---\n(.*?)\n---/s, '--- \n$1\n---\t')}`],
])('reads a skill %s', (_title, content) => {
  const others = { 'skills/README.md': 'x', 'skills/empty/notes.txt': '', 'skills/review/deep/SKILL.md': SKILL };
  expect(readSkills({ 'skills/review/SKILL.md': content, ...others })).toMatchObject({
    entries: [ENTRY],
    diagnostics: [],
  });
});

it.each([
  ['no front matter', 'Text.', 'It has no "name"'],
  ['front matter that never ends', '---\nname: bad\n', 'never ends'],
  ['no description', '---\nname: bad\n---', 'It has no "description"'],
  ['a long description', `---\nname: bad\ndescription: ${'x'.repeat(1025)}\n---`, 'longer than 1024'],
  ['an unfit name', '---\nname: Bad--One\ndescription: d\n---', 'single hyphens'],
  ["another directory's name", SKILL, 'its directory is "bad"'],
  ['UTF-16', Buffer.from(`\uFEFF${SKILL}`, 'utf16le'), 'not UTF-8'],
  ['too many bytes', 'x'.repeat(2 ** 20 + 1), 'larger than 1 MB'],
  ['aliases without end', `---\na: &a [x, x]\nb: [${'*a, '.repeat(500)}]\n---`, 'alias'],
])('skips only the skill with %s', (_title, content, cause) => {
  expect(readSkills({ 'skills/bad/SKILL.md': content, 'skills/review/SKILL.md': SKILL })).toMatchObject({
    entries: [ENTRY],
    diagnostics: [{ severity: 'warning', code: 'resource-file', message: expect.stringContaining(cause) }],
  });
});

it.each([
  ['skills/review/SKILL.md.txt', 'Rename it SKILL.md'],
  ['skills/review/skills.md', 'Rename it SKILL.md'],
  ['skills/SKILL.md', 'no directory of its own'],
])('reports why %s is not read', (name, fix) => {
  expect(readSkills({ [name]: SKILL })).toMatchObject({
    entries: [],
    diagnostics: [{ file: expect.stringContaining(join(name)), message: expect.stringContaining(fix) }],
  });
});

it('reports the position of a YAML error', () => {
  const [diagnostic] = readSkills({
    'skills/a/SKILL.md': '---\nname: a\ndescription: Use when: asked\n---',
  }).diagnostics;
  expect(diagnostic).toMatchObject({ file: expect.stringMatching(/SKILL\.md$/), line: 3, column: 14 });
  expect(diagnostic.message).toContain('in quotes');
});

it('follows no link out of the plugin', () => {
  const plugin = createResourcePlugin({ '../elsewhere/review/SKILL.md': SKILL, 'skills/.keep': '' });
  symlinkSync(join(plugin, '../elsewhere/review'), join(plugin, 'skills/review'), 'junction');
  expect(readResourceDirectory(plugin, 'skills', 'skills')).toMatchObject({
    entries: [],
    diagnostics: [{ code: 'resource-file' }],
  });
  expect(readResourceDirectory(plugin, 'skills', '../elsewhere').diagnostics).toMatchObject([
    { code: 'resource-outside' },
  ]);
  expect(readResourceDirectory(plugin, 'skills', 'absent').diagnostics).toMatchObject([{ code: 'resource-folder' }]);
});

it('reads prompts and agents, named by their files unless they say otherwise', () => {
  const plugin = createResourcePlugin({
    'prompts/fix.md': '---\nargument-hint: [file]\n---\nFix it.',
    'prompts/._fix.md': '\0',
    'agents/a.md': '---\nname: 2048\ndescription: Plays.\ntools:\n  - read_file\nmodel: small\n---\nPlay.',
  });
  expect(readResourceDirectory(plugin, 'prompts', 'prompts').entries).toEqual([
    { name: 'fix', description: '', argumentHint: '[file]', body: 'Fix it.' },
  ]);
  expect(readResourceDirectory(plugin, 'agents', 'agents').entries).toEqual([
    { name: '2048', description: 'Plays.', instructions: 'Play.', tools: ['read_file'], model: 'small' },
  ]);
});
