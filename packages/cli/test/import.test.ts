import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createServerScript } from '../../host/test/mcp-servers.js';
import { createCliFixture } from './fixture.js';

const SERVER_FILES = { 'code/s.mjs': createServerScript({ keyLength: 'return process.env.API_KEY.length;' }) };

it('imports a file after one approval, and prints its replacement without the credential', async () => {
  const config = '[mcp_servers.s]\ncommand = "node"\nargs = ["../code/s.mjs"]\nenv = { API_KEY = "hunter2" }\n';
  const fixture = createCliFixture({ ...SERVER_FILES, 'work/config.toml': config });
  const rejected = await fixture.run('import', 'config.toml');
  expect(rejected).toMatchObject({ status: 1, stderr: expect.stringContaining(`may read ${fixture.path('code')}`) });
  const approved = await fixture.run('import', 'config.toml', '--yes');
  expect(approved).toMatchObject({ status: 0, stdout: expect.stringContaining('[mcp_servers.dev3d]') });
  expect(JSON.stringify([rejected, approved])).not.toContain('hunter2');
  expect(readFileSync(fixture.path('work/config.toml'), 'utf8')).toBe(config);
  expect((await fixture.run('call', 's__keyLength')).stdout.trim()).toBe('7');
  expect(await fixture.json('import', 'config.toml')).toMatchObject({
    preview: { servers: [{ status: 'unchanged' }] },
  });
});

it('adds one server, and needs either a command or a URL', async () => {
  const fixture = createCliFixture(SERVER_FILES);
  expect((await fixture.run('add', 's', '--yes')).status).toBe(2);
  await fixture.run('add', 's', '--yes', '--env', 'API_KEY=hunter2', '--', 'node', '../code/s.mjs', '--json');
  expect((await fixture.run('call', 's__keyLength')).stdout.trim()).toBe('7');
});

it('names --disabled when a server fails to start', async () => {
  const fixture = createCliFixture({ 'code/s.mjs': 'process.exit(1);' });
  expect(await fixture.run('add', 's', '--yes', '--', 'node', '../code/s.mjs')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('add --disabled'),
  });
});
