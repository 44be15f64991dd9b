import { join } from 'node:path';
import { expect, it } from 'vitest';
import { listCommandNames } from '../build/command-names.js';
import { renderManual } from '../build/manual.js';
import { createProgram } from '../src/program.js';

const names = listCommandNames(join(import.meta.dirname, '..'));
const commands = await Promise.all(names.map(async (name) => (await import(`../src/commands/${name}.ts`)).default));

it('names each command as its file', () => {
  expect(commands.map((command) => command.name())).toEqual(names);
});

it('keeps docs/cli.md as the commands describe themselves (update it with -u)', async () => {
  await expect(renderManual(createProgram(commands))).toMatchFileSnapshot('../../../docs/cli.md');
});
