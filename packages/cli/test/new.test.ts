import { existsSync, readFileSync } from 'node:fs';
import { readArchive } from '@dev3d/bundle';
import { HOST_VERSION } from '@dev3d/core/internal';
import { expect, it } from 'vitest';
import { createCliFixture } from './fixture.js';

it.each(['declarative', 'javascript', 'typescript'])('creates a %s plugin that passes and packs', async (template) => {
  const { json, path } = createCliFixture();
  const { files, id } = await json('new', 'Café notes', '--template', template);
  expect(id).toBe('local.cafe-notes');
  expect(files).toEqual(expect.arrayContaining(['README.md', '.gitignore', '.github/workflows/ci.yml']));
  const texts = files.map((file) => file.endsWith('.tgz') || readFileSync(path(`work/Café notes/${file}`), 'utf8'));
  expect(texts.join()).not.toMatch(/\{\{\w+\}\}/);

  expect(await json('test', 'Café notes', '--strict')).toMatchObject({ ok: true, skipped: [] });
  const packed = await json('pack', 'Café notes');
  expect(packed).toMatchObject({ ok: true, warnings: [] });
  expect(packed.files.filter((file) => /^(vendor|test|\.github)\//.test(file))).toEqual([]);
});

it('copies in every dev3d package that the project needs, so that none is looked for on a registry', async () => {
  const { json, path } = createCliFixture();
  await json('new', '.');
  const { devDependencies } = JSON.parse(readFileSync(path('work/package.json'), 'utf8'));
  expect(Object.keys(devDependencies)).toEqual(expect.arrayContaining(['@dev3d/cli', '@dev3d/testing']));
  for (const [name, range] of Object.entries(devDependencies)) {
    const files = await readArchive(readFileSync(path(`work/${range.replace('file:', '')}`)));
    const manifest = JSON.parse(Buffer.from(files.find((file) => file.path === 'package/package.json').data));
    const peers = Object.keys(manifest.peerDependencies).filter((peer) => peer.startsWith('@dev3d/'));
    expect(manifest).toMatchObject({ name, version: HOST_VERSION });
    expect(Object.keys(manifest.dependencies).join()).not.toContain('@dev3d/');
    expect(Object.keys(devDependencies)).toEqual(expect.arrayContaining(peers));
  }
});

it('depends on versions instead with --no-vendor, and derives the id from the flag or the directory', async () => {
  const { json, path, run } = createCliFixture();
  expect(await json('new', 'acme.notes', '--no-vendor')).toMatchObject({ id: 'acme.notes' });
  expect(readFileSync(path('work/acme.notes/package.json'), 'utf8')).toContain(`"@dev3d/testing": "^${HOST_VERSION}"`);
  expect(existsSync(path('work/acme.notes/vendor'))).toBe(false);
  expect(await json('new', '笔记', '--no-vendor')).toMatchObject({ id: 'local.plugin' });
  expect(await json('new', 'b', '--no-vendor', '--id', 'acme.b')).toMatchObject({ id: 'acme.b' });
  expect(await run('new', 'c', '--id', 'Not An Id')).toMatchObject({ status: 2 });
});

it('writes nothing where it would replace a file', async () => {
  const { run, path } = createCliFixture({ 'work/README.md': 'mine' });
  expect(await run('new', '.')).toMatchObject({ status: 1, stderr: expect.stringContaining('already has README.md') });
  expect(readFileSync(path('work/README.md'), 'utf8')).toBe('mine');
  expect(existsSync(path('work/plugin.json'))).toBe(false);
});
