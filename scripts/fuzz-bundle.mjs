// `node scripts/fuzz-bundle.mjs [--seconds n] [--seed n]` feeds corrupt bundles to the built reader. Each must be rejected
// with nothing written, or unpack to plain files inside its destination. A failure prints the seed that repeats it.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { BundleError, generateKeys, pack, unpack, validateBundle } from '../packages/bundle/dist/index.js';
import { createScratchDirectory } from './bench/scratch.mjs';

const { values } = parseArgs({ options: { seconds: { type: 'string', default: '60' }, seed: { type: 'string' } } });
const seed = Number(values.seed ?? Date.now() % 2 ** 31);

const source = createScratchDirectory();
for (const name of ['a', 'lib/b', 'é', `${'deep/'.repeat(25)}c`, 'n'.repeat(120)]) {
  mkdirSync(dirname(join(source, name)), { recursive: true });
  writeFileSync(join(source, name), name);
}
const manifest = { id: 'fuzz.seed', name: 'Seed', version: '1.0.0', description: 'A seed.', apiVersion: '1' };
writeFileSync(join(source, 'plugin.json'), JSON.stringify(manifest));
const original = gunzipSync((await pack(source, generateKeys())).bytes);

const TOKENS = [
  '../',
  '/',
  './',
  '\\',
  '\0',
  'A',
  'a\0',
  'a/',
  'e\u0301\0',
  '._',
  'plugin.json\0',
  '77777777777',
  '12 size=999\n',
  '13 path=../x\n',
  ...'01257gxLKS',
];
/** Where a header's name, mode, size, type, magic and prefix start. */
const FIELD_OFFSETS = [0, 100, 124, 156, 257, 345];

const arbitraryCorruption = fc.record({
  writes: fc.array(
    fc.tuple(
      fc.nat(original.length / 512 - 1),
      fc.oneof(fc.constantFrom(...FIELD_OFFSETS), fc.nat(511)),
      fc.oneof(fc.constantFrom(...TOKENS), fc.uint8Array({ maxLength: 8 })),
    ),
    { maxLength: 4 },
  ),
  truncateAt: fc.option(fc.nat(original.length), { freq: 2 }),
  gzipFlip: fc.option(fc.nat(), { freq: 2 }),
  level: fc.nat(9),
});

function createCorruptBundle({ writes, truncateAt, gzipFlip, level }) {
  const tar = Buffer.from(original);
  for (const [block, offset, bytes] of writes) {
    const header = tar.subarray(block * 512, (block + 1) * 512);
    const wasHeader = header.includes('ustar', 257);
    Buffer.from(bytes).copy(header, offset);
    // Recomputes the checksum, so that a corrupt header passes the first check.
    if (wasHeader)
      header.write(
        `${header
          .fill(' ', 148, 156)
          .reduce((sum, byte) => sum + byte)
          .toString(8)}\0`,
        148,
      );
  }
  const bytes = gzipSync(tar.subarray(0, truncateAt ?? tar.length), { level });
  if (gzipFlip !== null && gzipFlip % 4 === 0) bytes[gzipFlip % bytes.length] ^= 0x10;
  return bytes;
}

const root = createScratchDirectory();
// Deep enough that a write which did escape would land in the scratch directory, and be seen.
const nestedDirectory = join(root, ...'abcdef');
mkdirSync(nestedDirectory, { recursive: true });
const listWrittenFiles = () =>
  readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
const outcomes = new Map();

async function checkCorruptBundle(corruption) {
  const [bytes, destination] = [createCorruptBundle(corruption), join(nestedDirectory, 'out')];
  rmSync(destination, { recursive: true, force: true });
  const { files = [], diagnostics } = await unpack(bytes, destination).catch((error) => {
    if (error instanceof BundleError) return error;
    throw error;
  });
  const written = listWrittenFiles();
  assert.equal(written.length, files.length);
  assert(written.every((entry) => entry.isFile() && entry.parentPath.startsWith(destination)));
  const report = await validateBundle(bytes);
  if (diagnostics) assert.deepEqual(report.diagnostics, diagnostics);
  const outcome = diagnostics?.[0].code ?? `unpacked, ${report.signature.status}`;
  outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
}

const interruptAfterTimeLimit = Number(values.seconds) * 1000;
const result = await fc.check(fc.asyncProperty(arbitraryCorruption, checkCorruptBundle), {
  seed,
  numRuns: Infinity,
  interruptAfterTimeLimit,
});
console.table(Object.fromEntries([...outcomes].sort()));
console.log(
  result.failed ? fc.defaultReportMessage(result) : `${result.numRuns} bundles with seed ${seed}: no failure.`,
);
if (result.failed) console.error(result.errorInstance);
process.exitCode = result.failed ? 1 : 0;
