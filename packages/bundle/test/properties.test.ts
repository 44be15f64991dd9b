import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { gzipInChunks } from '../src/archive/deflate.js';
import { BundleError, generateKeys, readArchive, signBundle, verifyBundle } from '../src/index.js';
import { isInside } from '../src/paths.js';
import { writeBundle } from '../src/write-bundle.js';
import { createArchive, createTarEntry, createManifestEntry, createPaxEntry } from './archives.js';

const checkProperty = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 20_000_101, numRuns });
const arbitraryText = (units, maxLength) =>
  fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength, size: 'max' });

const arbitraryFiles = fc
  .array(
    fc.record({
      path: fc.array(arbitraryText(['a', 'b', ' -', '=', 'é', '日', '😀'], 50), { minLength: 1, maxLength: 4 }),
      data: fc.uint8Array({ maxLength: 1100, size: 'max' }).map((bytes) => Buffer.from(bytes)),
      executable: fc.boolean(),
    }),
    { minLength: 1, maxLength: 6 },
  )
  .map((list) => list.map((file, index) => ({ ...file, path: `${index}${file.path.join('/')}` })));

const readFilesIfValid = (bytes) =>
  readArchive(bytes).catch((error) => {
    expect(error).toBeInstanceOf(BundleError);
    return [];
  });

it('reads back the files that it wrote', () =>
  checkProperty(150, arbitraryFiles, async (written) => {
    expect(await readArchive((await writeBundle(written)).bytes)).toEqual(written);
  }));

it('reads the same files wherever the inflated chunks happen to end', () =>
  checkProperty(20, arbitraryFiles, fc.integer({ min: 0, max: 8 }), async (rest, blocks) => {
    const first = { path: 'first', data: Buffer.alloc(2 ** 20 - 512 * blocks, 1), executable: false };
    expect((await readArchive((await writeBundle([first, ...rest])).bytes)).slice(1)).toEqual(rest);
  }));

it('compresses in blocks to a stream that zlib reads', () =>
  checkProperty(
    20,
    fc.array(fc.constantFrom(0, 1, 70_000, 2 ** 19 - 1, 2 ** 19, 2 ** 20 + 1), { maxLength: 5 }),
    async (sizes) => {
      const chunks = sizes.map((size, index) => Buffer.alloc(size, `chunk ${index} of ${size}`));
      expect(gunzipSync(await gzipInChunks(chunks)).equals(Buffer.concat(chunks))).toBe(true);
    },
  ));

it('returns only paths inside the destination for any entry name', () =>
  checkProperty(
    500,
    arbitraryText(['.', '..', '/', '\\', 'a', 'C:', '\0', ' '], 6),
    fc.boolean(),
    async (name, viaPax) => {
      const bytes = viaPax
        ? createArchive(createPaxEntry({ path: name }), createTarEntry('x', 'x'))
        : createArchive(createTarEntry(name, 'x'));
      for (const { path } of await readFilesIfValid(bytes)) {
        expect(path).not.toMatch(/^$|^\/|^C:|\\|\0/);
        expect(isInside('/plugin', `/plugin/${path}`)).toBe(true);
      }
    },
  ));

it('returns files or throws BundleError for a corrupt archive', () =>
  checkProperty(
    200,
    arbitraryFiles,
    fc.array(fc.tuple(fc.nat(), fc.nat(255))),
    fc.nat(),
    async (written, changes, truncatedBytes) => {
      const tar = gunzipSync((await writeBundle(written)).bytes);
      for (const [offset, byte] of changes) tar[offset % tar.length] = byte;
      const read = await readFilesIfValid(gzipSync(tar.subarray(0, tar.length - (truncatedBytes % 2048))));
      expect(read.length).toBeLessThanOrEqual(written.length);
    },
  ));

it('never trusts files other than those that were signed', async () => {
  const { privateKey, publicKey } = generateKeys();
  const [manifest] = await readArchive(createArchive(createManifestEntry()));
  const changes = [
    (file) => [{ ...file, data: Buffer.concat([file.data, Buffer.of(0)]) }],
    (file) => [{ ...file, path: `${file.path}x` }],
    (file) => [{ ...file, executable: !file.executable }],
    (file) => [file, { ...file, path: 'added' }],
    () => [],
  ];
  await checkProperty(60, arbitraryFiles, fc.constantFrom(...changes), async (rest, change) => {
    const signed = await signBundle((await writeBundle([manifest, ...rest])).bytes, privateKey);
    const [first, ...others] = await readArchive(signed.bytes);
    const getSignatureStatus = async (list) =>
      (await verifyBundle((await writeBundle(list)).bytes, { trustedKeys: [publicKey] })).status;
    expect(await getSignatureStatus([...others, first])).toBe('trusted');
    expect(await getSignatureStatus([...change(first), ...others])).toBe('invalid');
  });
});
