import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listCommandNames } from '../build/command-names.js';
import { BINARY, createCliFixture, createManifest } from './fixture.js';

describe('usage', () => {
  it('lists every command, and gives each one examples', async () => {
    const { run } = createCliFixture();
    const { status, stdout } = await run('--help');
    expect(status).toBe(0);
    for (const name of listCommandNames(join(import.meta.dirname, '..'))) {
      expect(stdout).toContain(`\n  ${name} `);
      expect((await run(name, '--help')).stdout).toContain(`Examples:\n  dev3d ${name}`);
    }
  });

  it('prints the same help before and after the name', async () => {
    const { run } = createCliFixture();
    expect(await run('help', 'call')).toEqual(await run('call', '--help'));
    expect(await run('help')).toEqual(await run('--help'));
  });

  it.each([
    [[], 'Usage: dev3d'],
    [['valdiate'], 'Did you mean validate?'],
    [['constructor'], 'unknown command'],
    [['validate'], 'dev3d validate --help'],
    [['list', '--jsno'], 'Did you mean --json?'],
    [['list', '--plugins', 'nowhere'], 'There is no directory'],
    [['secret'], 'Usage: dev3d secret'],
  ])('exits with status 2 for %j', async (args, hint) => {
    expect(await createCliFixture().run(...args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(hint),
    });
  });

  it.each([[[]], [['call']], [['secret']]])('prints the usage error for %j as JSON under --json', async (args) => {
    expect(await createCliFixture().json(...args)).toMatchObject({ ok: false, error: { code: 'usage' } });
  });

  it('takes global flags before and after the command', async () => {
    const { json } = createCliFixture({
      'list/a/plugin.json': createManifest('acme.a'),
      'more/b/plugin.json': createManifest('acme.b'),
    });
    expect(await json('--plugins', '../list', 'list', '--plugins', '../more')).toMatchObject([
      { id: 'acme.a' },
      { id: 'acme.b' },
    ]);
  });
});

describe('a copy of the build, away from any node_modules', () => {
  function copyBuild() {
    const fixture = createCliFixture({ 'work/plugin.json': createManifest('acme.good') });
    cpSync(dirname(BINARY), fixture.path('dist'), { recursive: true });
    const chunks = fixture.path('dist/chunks');
    const files = (ending) => readdirSync(chunks).flatMap((file) => (file.endsWith(ending) ? join(chunks, file) : []));
    const validate = (...nodeFlags) =>
      fixture.startProgram(process.execPath, [...nodeFlags, fixture.path('dist/dev3d.cjs'), 'validate', '.']).ended;
    const help = () => fixture.startProgram(process.execPath, [fixture.path('dist/dev3d.cjs'), '--help']).ended;
    return { files, validate, help };
  }
  const valid = { status: 0, stdout: 'valid  .: acme.good 1.0.0\n', stderr: '' };

  it('caches the chunks that validate loads, and the host is in none of them', async () => {
    const { files, validate } = copyBuild();
    for (const cache of files('.cache')) rmSync(cache);
    expect(await validate()).toEqual(valid);
    const loaded = (chunk) => files('.cache').some((cache) => cache.startsWith(chunk));
    const hostChunks = files('.cjs').filter((chunk) => readFileSync(chunk, 'utf8').includes('--allow-fs-read'));
    expect(files('.cjs').filter(loaded)).not.toEqual([]);
    expect(hostChunks.map(loaded)).toEqual(hostChunks.map(() => false));
    expect(hostChunks).not.toEqual([]);
  });

  it('lists the commands without loading one', async () => {
    const { files, help } = copyBuild();
    const expectedHelp = await help();
    const isCommand = (chunk) =>
      listCommandNames(join(import.meta.dirname, '..')).includes(basename(chunk).split('-')[0]);
    for (const chunk of files('.cjs').filter(isCommand)) rmSync(chunk);
    expect(await help()).toEqual({ ...expectedHelp, status: 0 });
  });

  it('runs with a cache that is truncated, or was created with other V8 flags', async () => {
    const { files, validate } = copyBuild();
    expect(await validate('--no-opt')).toEqual(valid);
    for (const cache of files('.cache')) writeFileSync(cache, readFileSync(cache).subarray(0, 200));
    expect(await validate()).toEqual(valid);
  });

  it('rewrites a cache whose header is intact and whose code is corrupt', async () => {
    const { files, validate } = copyBuild();
    for (const cache of files('.cache')) rmSync(cache);
    await validate();
    const corruptContents = new Map(files('.cache').map((cache) => [cache, readFileSync(cache).fill(0xff, 64, 512)]));
    for (const [cache, content] of corruptContents) writeFileSync(cache, content);
    expect(await validate()).toEqual(valid);
    expect([...corruptContents].filter(([cache, content]) => content.equals(readFileSync(cache)))).toEqual([]);
  });

  it('runs with no cache where it cannot write one', async () => {
    const { files, validate } = copyBuild();
    for (const cache of files('.cache')) rmSync(cache);
    // Unlike a directory's mode, the permission model also applies to root.
    const permission = process.allowedNodeEnvironmentFlags.has('--permission') ? '' : 'experimental-';
    expect(await validate(`--${permission}permission`, '--allow-fs-read=*', '--no-warnings')).toEqual(valid);
    expect(files('.cache')).toEqual([]);
  });
});
