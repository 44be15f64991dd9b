import { readdirSync, symlinkSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { expect, it } from 'vitest';
import { createServerPlugin } from './mcp-servers.js';
import { getToolContent, createHostFixture, createToolPlugin } from './fixture.js';

const top = "import { backup, DatabaseSync } from 'node:sqlite';";
const TOOLS = {
  read: "return new DatabaseSync(args.path, { readOnly: true }).prepare('SELECT text FROM notes').get().text;",
  backup: `const database = new DatabaseSync(':memory:');
    database.exec("CREATE TABLE notes (text); INSERT INTO notes VALUES ('own')");
    return backup(database, args.path);`,
};

it.each([
  { id: 'acme.one', prefix: 'acme_one_', files: createToolPlugin('acme.one', TOOLS, { top }) },
  { id: 'kit', prefix: 'kit__s__', files: createServerPlugin('kit', TOOLS, { top }) },
])('node:sqlite in $id works inside the grants, and follows no symlink out of them', async ({ id, prefix, files }) => {
  const fixture = createHostFixture({ p: files });
  fixture.write('outside', { 'private.db': '' });
  using database = new DatabaseSync(fixture.path('outside/private.db'));
  database.exec("CREATE TABLE notes (text); INSERT INTO notes VALUES ('private')");
  symlinkSync(fixture.path('outside'), fixture.path('work/link'), 'junction');
  const host = await fixture.host({ sandboxLayer: 'none', grants: { [id]: { workspace: 'write' } } });
  const callTool = async (name, path) => (await host.callTool(prefix + name, { path: fixture.path(path) })).content;

  await getToolContent(host, `${prefix}backup`, { path: fixture.path('work/own.db') });
  expect(await callTool('read', 'work/own.db')).toBe('own');
  expect(await callTool('read', 'outside/private.db')).toContain(`dev3d grant ${id} --read`);
  expect(await callTool('read', 'work/link/private.db')).toContain('was denied reading');
  expect(await callTool('backup', 'work/link/copy.db')).toContain('was denied writing');
  expect(readdirSync(fixture.path('outside'))).toEqual(['private.db']);
});
