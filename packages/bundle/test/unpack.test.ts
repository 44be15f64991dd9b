import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { shouldTestWith } from '../../host/test/prerequisites.js';
import { BundleError, readArchive, readBundle, unpack, validateBundle } from '../src/index.js';
import { createArchive, createTarEntry, createTarHeader, createManifestEntry, createPaxEntry } from './archives.js';
import { createTempDirectory, createManifest } from './temp-directories.js';

const MB = 2 ** 20;
const withManifest =
  (...entries) =>
  () =>
    createArchive(createManifestEntry(), ...entries);
const createItems = (count, create) => Array.from({ length: count }, (_, index) => create(index));
/** Gzip members may follow one another, so a huge stream costs only one megabyte of work. */
const createZeroMembers = (megabytes) => Array(megabytes).fill(gzipSync(Buffer.alloc(MB)));

describe('a bundle is rejected, and nothing is written, for', () => {
  it.each([
    [
      'an absolute path',
      withManifest(createTarEntry('/etc/passwd')),
      'archive entry "/etc/passwd" is an absolute path.',
    ],
    ['a drive', withManifest(createTarEntry('C:/x')), 'archive entry "C:/x" is an absolute path.'],
    ['a path traversal', withManifest(createTarEntry('../x')), 'archive entry "../x" escapes the plugin directory.'],
    ['a path traversal on Windows', withManifest(createTarEntry('a\\..\\..\\x')), 'escapes the plugin directory.'],
    [
      'a path traversal in a PAX path',
      withManifest(createPaxEntry({ path: 'a/../x' }), createTarEntry('x')),
      '"a/../x" escapes the plugin directory.',
    ],
    ['a directory outside', withManifest(createTarEntry('../d/', '', { type: '5' })), 'escapes the plugin directory.'],
    [
      'a symlink',
      withManifest(createTarEntry('x', '', { type: '2' })),
      'archive entry "x" is a link, which bundles may not contain.',
    ],
    [
      'a hard link named like macOS metadata',
      withManifest(createTarEntry('._x', '', { type: '1' })),
      '"._x" is a link',
    ],
    ['a device', withManifest(createTarEntry('x', '', { type: '3' })), 'archive entry "x" has unsupported type "3".'],
    [
      'a sparse file',
      withManifest(createPaxEntry({ 'GNU.sparse.major': 1 }), createTarEntry('x')),
      'has unsupported type "S".',
    ],
    [
      'a GNU long name',
      withManifest(createTarEntry('././@LongLink', 'x', { type: 'L' })),
      'GNU long-name tar extensions are not supported; repack with ustar names.',
    ],
    [
      'a base-256 size',
      withManifest(createTarHeader({ name: 'x', size: [0x80, 0, 1] })),
      'base-256 tar sizes are not supported.',
    ],
    [
      'a size that is not octal',
      withManifest(createTarHeader({ name: 'x', size: '12z' })),
      'tar entry has an unreadable size field ("12z").',
    ],
    ['missing data', withManifest(createTarHeader({ name: 'x', size: 5000 })), 'archive entry "x" is truncated.'],
    [
      'missing data of a huge size',
      withManifest(createTarHeader({ name: 'x', size: 1024 * MB })),
      'archive entry "x" is truncated.',
    ],
    ['not being gzip', () => Buffer.from('BZh9 a bzip2 file'), 'the bundle is not valid gzip: incorrect header check.'],
    ['being empty', () => Buffer.alloc(0), 'the bundle is not valid gzip'],
    [
      'a truncated download',
      () => createArchive(createManifestEntry()).subarray(0, -4),
      'the bundle is not valid gzip',
    ],
    ['not being tar', () => gzipSync('text '.repeat(200)), 'the bundle is not a valid tar archive'],
    ['a corrupt header', withManifest(createTarEntry('x').fill('y', 0, 1)), 'the header of "y" fails its checksum'],
    [
      'a corrupt PAX record',
      withManifest(createTarEntry('p', '99 path=x\n', { type: 'x' })),
      'a PAX record is unreadable',
    ],
    [
      'endless PAX records',
      () => createArchive(...createItems(9, () => createTarEntry('p', Buffer.alloc(MB), { type: 'x' }))),
      'more than 8 MB',
    ],
    ['no files', () => createArchive(createTarEntry('d/', '', { type: '5' })), 'the bundle contained no files.'],
    [
      'too many files',
      withManifest(...createItems(2048, (n) => createTarEntry(`f${n}`))),
      'the bundle contains more than 2048 files.',
    ],
    [
      'too many directories',
      withManifest(...createItems(200, (n) => createTarEntry(`${n}/${'d/'.repeat(40)}f`))),
      'more than 4096 directories.',
    ],
    [
      'one huge file',
      () => Buffer.concat([gzipSync(createTarHeader({ name: 'x', size: 1024 * MB })), ...createZeroMembers(1024)]),
      'the bundle expands past the 32 MB limit.',
    ],
    [
      'many large files',
      () => createArchive(...createItems(33, (n) => createTarEntry(`f${n}`, Buffer.alloc(MB)))),
      'expands past the 32 MB limit.',
    ],
    [
      'endless padding',
      () => Buffer.concat([createArchive(createManifestEntry()), ...createZeroMembers(1024)]),
      'expands past the 32 MB limit.',
    ],
    ['a repeated name', withManifest(createTarEntry('a'), createTarEntry('./a')), 'archive entry "a" appears twice.'],
    [
      'names that differ in case',
      withManifest(createTarEntry('a'), createTarEntry('A')),
      '"A" differs from "a" only in case or Unicode form.',
    ],
    [
      'directories that differ in case',
      withManifest(createTarEntry('lib/a'), createTarEntry('Lib/b')),
      '"Lib" differs from "lib"',
    ],
    [
      'names that differ in Unicode form',
      withManifest(createTarEntry('\u00e9'), createTarEntry('e\u0301')),
      'only in case or Unicode form.',
    ],
    [
      'a file used as a directory',
      withManifest(createTarEntry('a'), createTarEntry('a/b')),
      '"a" is both a file and a directory.',
    ],
    [
      'a terminal escape in a name',
      withManifest(createTarEntry('\x1b[2J')),
      'archive entry "\\u{1b}[2J" has a backslash, a control',
    ],
    ['a name that is not UTF-8', withManifest(createTarEntry([0x61, 0xe9])), 'bytes that are not UTF-8'],
    [
      'a name longer than 255 bytes',
      withManifest(createPaxEntry({ path: 'n'.repeat(256) }), createTarEntry('x')),
      'has too long a name.',
    ],
    [
      'a manifest too deep',
      () => createArchive(createManifestEntry('a/b/')),
      'the bundle has no plugin.json at its root or in a single wrapping directory.',
    ],
    [
      'two wrapping directories',
      () => createArchive(createManifestEntry('a/'), createTarEntry('b/x')),
      'has no plugin.json at its root',
    ],
  ])('%s', async (_, create, message) => {
    const root = createTempDirectory();
    const error = await unpack(create(), join(root, 'out')).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(BundleError);
    expect(error.message).toContain(message);
    expect(error.diagnostics[0].mend).not.toBe('');
    expect(readdirSync(root)).toEqual([]);
  });
});

describe('unpack', () => {
  it('accepts a bundle at both of its limits', async () => {
    const files = [...createItems(2047, (n) => createTarEntry(`f${n}`)), createTarEntry('big', Buffer.alloc(32 * MB))];
    expect(await readArchive(createArchive(...files))).toHaveLength(2048);
  });

  it('accepts macOS and git metadata, any wrapping directory, and no directory entries', async () => {
    const bytes = createArchive(
      createPaxEntry({ comment: 'a commit' }, 'g'),
      createTarEntry('./._Any Name'),
      createPaxEntry({ mtime: '1.5', 'SCHILY.xattr.user.a': 'b\nc' }),
      createManifestEntry('./Any Name/'),
      createTarEntry('./Any Name/.DS_Store'),
      createTarEntry('__MACOSX/Any Name/x'),
      createPaxEntry({ path: './Any Name/lib/é.js', size: 4 }),
      createTarEntry('short', 'code', { size: 0, mode: '0006755' }),
    );
    const directory = join(createTempDirectory(), 'new/plugin');
    expect(await unpack(new Uint8Array(bytes), directory)).toEqual({ files: ['plugin.json', 'lib/é.js'] });
    expect(readFileSync(join(directory, 'lib/é.js'), 'utf8')).toBe('code');
    if (process.platform !== 'win32') expect(statSync(join(directory, 'lib/é.js')).mode & 0o7100).toBe(0o100);
  });

  it('does not modify a non-empty directory', async () => {
    const directory = createTempDirectory({ 'plugin.json': 'mine' });
    await expect(unpack(createArchive(createManifestEntry()), directory)).rejects.toThrow('is not empty');
    expect(readFileSync(join(directory, 'plugin.json'), 'utf8')).toBe('mine');
  });

  it.runIf(process.platform === 'linux')('removes the written files when a write fails', async () => {
    const nested = (depth) => Array(depth).fill('d'.repeat(200)).join('/');
    const directory = join(createTempDirectory(), nested(17));
    const bytes = createArchive(createManifestEntry(), createPaxEntry({ path: nested(5) }), createTarEntry('x'));
    await expect(unpack(bytes, directory)).rejects.toThrow('ENAMETOOLONG');
    expect(existsSync(directory)).toBe(false);
  });
});

describe('validateBundle', () => {
  it('names files as the bundle does', async () => {
    const report = await validateBundle(
      createArchive(createTarEntry('w/plugin.json', '{\n  "id": 1,\n}'), createTarEntry('README')),
    );
    expect(report).toMatchObject({
      ok: false,
      diagnostics: [{ severity: 'error', file: 'plugin.json' }, { code: 'bundle-stray-file' }],
    });
    expect(JSON.stringify(report)).not.toContain('dev3d-bundle-');
  });

  it('reports an archive that cannot be read', async () => {
    expect(await validateBundle(Buffer.from('no'))).toMatchObject({
      ok: false,
      diagnostics: [{ code: 'bundle-not-gzip' }],
    });
  });

  it('rejects a bundle whose id differs from the expected id', async () => {
    const { ok, diagnostics } = await validateBundle(createArchive(createManifestEntry()), { id: 'acme.other' });
    expect(ok).toBe(false);
    expect(diagnostics[0].message).toContain('the bundle declares "acme.notes" but "acme.other" was requested.');
  });

  it('keeps the validated files in the destination', async () => {
    const destination = createTempDirectory();
    const report = await validateBundle(createArchive(createManifestEntry('w/')), { id: 'acme.notes', destination });
    expect(report).toMatchObject({ ok: true, manifest: { id: 'acme.notes' }, signature: { status: 'unsigned' } });
    expect(readdirSync(destination)).toEqual(['plugin.json']);
  });
});

describe('a bundle is read when it was made by', () => {
  const LONG = `${'deep/'.repeat(25)}file.txt`;
  const python = `import tarfile\nwith tarfile.open('../out.tgz', 'w:gz') as t: t.add('.', 'notes')`;
  const git = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

  it.for([
    ['tar', [['czf', '../out.tgz', '.']], false],
    ['tar', [['--format=pax', '-czf', '../out.tgz', '-C', '..', 'notes']], true],
    ['tar', [['--format=ustar', '-czf', '../out.tgz', '.']], true],
    ['bsdtar', [['czf', '../out.tgz', '-C', '..', 'notes']], true],
    ['python3', [['-c', python]], true],
    [
      'git',
      [['init'], ['add', '.'], [...git, 'commit', '-m', 'x'], ['archive', '--prefix=v1/', '-o', '../out.tgz', 'HEAD']],
      true,
    ],
    ['npm', [['pack', '--offline', '--no-update-notifier', '--pack-destination', '..']], true],
  ])('%s %j', async ([tool, commands, hasLongNames], { skip }) => {
    if (!shouldTestWith(tool)) skip(`${tool} is not installed.`);
    const files = {
      'plugin.json': JSON.stringify(createManifest()),
      'package.json': '{"name":"notes","version":"1.0.0"}',
      'bin/run.sh': 'echo',
      'søk 日本.txt': '',
      ...(hasLongNames && { [LONG]: 'far' }),
    };
    const root = createTempDirectory(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`notes/${name}`, text])),
    );
    chmodSync(join(root, 'notes/bin/run.sh'), 0o755);
    const env = { ...process.env, LC_ALL: process.platform === 'linux' ? 'C.UTF-8' : process.env.LC_ALL };
    for (const args of commands) execFileSync(tool, args, { cwd: join(root, 'notes'), env, stdio: 'pipe' });

    const bundle = await readBundle(
      readFileSync(
        join(
          root,
          readdirSync(root).find((name) => name.endsWith('.tgz')),
        ),
      ),
    );
    expect(Object.fromEntries(bundle.files.map(({ path, data }) => [path, data.toString()]))).toEqual(files);
    if (process.platform === 'win32') return;
    expect(bundle.files.filter(({ executable }) => executable)).toMatchObject([{ path: 'bin/run.sh' }]);
  });
});
