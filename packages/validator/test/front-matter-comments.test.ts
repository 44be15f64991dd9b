import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { readResourceDirectory } from '../src/internal/index.js';

function readDiagnostics(kind, description) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'dev3d-front-matter-'));
  const file = join(directory.path, kind, kind === 'skills' ? 'release/SKILL.md' : 'release.md');
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `---\nname: release\ndescription: ${description}\n---\nBody\n`);
  return readResourceDirectory(directory.path, kind, kind).diagnostics;
}

it.each(['skill', 'prompt', 'agent'])('names the %s whose value an unquoted # truncates', (noun) => {
  const diagnostics = readDiagnostics(`${noun}s`, 'Posts to #releases');
  expect(diagnostics).toMatchObject([{ code: 'front-matter-comment', severity: 'warning', line: 3, column: 23 }]);
  expect(diagnostics[0].message).toMatch(new RegExp(`"description" of ${noun} "release".*"#releases".*in quotes`));
});

it.each(['#releases', 'Posts to\n  #releases'])('warns about the value %j', (description) => {
  expect(readDiagnostics('prompts', description)).toMatchObject([{ code: 'front-matter-comment' }]);
});

it.each(['"To #releases" # note', 'Writes C#', 'Posts\n# note', '|\n  To #releases'])('accepts %j', (description) => {
  expect(readDiagnostics('skills', description)).toEqual([]);
});
