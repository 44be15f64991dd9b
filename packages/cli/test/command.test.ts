import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createCliFixture } from './fixture.js';

const NOTES = join(import.meta.dirname, '../../../examples/notes');

it('lists commands and runs one, with notes isolated by workspace', async () => {
  const { run, json, path } = createCliFixture({ 'other/file': '' });
  const command = (...args) => run('command', '--plugins', NOTES, ...args);
  expect((await command()).stdout).toMatch(/^dev3d\.notes:notes \[add <text>.*\n {2}Lists/);
  expect(await command('notes', 'add', '--', '--force', 'is banned')).toEqual({
    status: 0,
    stdout: 'Saved as #1.\n',
    stderr: '',
  });
  expect(await json('command', 'dev3d.notes:notes', 'find', 'force', '--plugins', NOTES)).toEqual({
    ok: true,
    content: '#1 --force is banned',
  });
  expect((await command('notes', '--workspace', path('other'))).stdout).toBe('This project has no notes yet.\n');
  expect(await command('note')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Did you mean "notes"?'),
  });
});

it('keeps the notes of several processes that start at once on a new database', async () => {
  const { run, path } = createCliFixture();
  await run('command', '--plugins', NOTES);
  rmSync(path('home/data'), { recursive: true });
  const words = ['one', 'two', 'three', 'four'];
  await Promise.all(words.map((word) => run('command', 'notes', 'add', word, '--plugins', NOTES)));
  const { stdout } = await run('command', 'notes', '--plugins', NOTES);
  expect(stdout.match(/[a-z]+/g).sort()).toEqual(words.sort());
});

it("passes the notes example's own tests", async () => {
  const { startProgram } = createCliFixture();
  const { status, stdout } = await startProgram(process.execPath, [
    '--test',
    '--test-reporter=tap',
    join(NOTES, 'test/notes.test.mjs'),
  ]).ended;
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringMatching(/# pass [1-9]/) });
});
