import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { pack, unpack } from '@dev3d/bundle';
import { buildEntry } from '@dev3d/bundle/internal';
import * as tar from 'tar';
import { interleave, timed } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const FILE_BYTES = 10_000;
const MANIFEST = { id: 'bench.bundle', name: 'Bundle', version: '1.0.0', description: 'Files.', apiVersion: '1' };
const scratch = createScratchDirectory();
const createDirectory = () => mkdtempSync(join(scratch, 'directory-'));

// Real code and prose that every checkout has, so that compression has real work to do.
// The `typescript` package only forwards to `@typescript/old`, which has the sources.
const typescriptEntry = createRequire(import.meta.url).resolve('typescript');
const typescript = dirname(createRequire(typescriptEntry).resolve('@typescript/old'));
const corpus = Buffer.concat(
  readdirSync(typescript, { recursive: true })
    .filter((name) => /\.(js|ts|json)$/.test(name))
    .sort()
    .map((name) => readFileSync(join(typescript, name))),
);

function createPlugin(count) {
  const directory = createDirectory();
  writeFileSync(join(directory, 'plugin.json'), JSON.stringify(MANIFEST));
  assert(corpus.length >= count * FILE_BYTES);
  for (let index = 1; index < count; index++) {
    const file = join(directory, `part-${Math.floor(index / 50)}`, `file-${index}.txt`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, corpus.subarray(index * FILE_BYTES, (index + 1) * FILE_BYTES));
  }
  return directory;
}

async function measurePackAndUnpack(count, { lead, rounds }) {
  const cwd = createPlugin(count);
  const [dev3dArchive, tarArchive] = ['ours.tar.gz', 'theirs.tar.gz'].map((name) => join(createDirectory(), name));
  const measureMs = (work) => async () => (await timed(work)).ms;
  const packing = await interleave(
    {
      dev3d: measureMs(async () => writeFileSync(dev3dArchive, (await pack(cwd)).bytes)),
      'node-tar': measureMs(() => tar.createSync({ cwd, file: tarArchive, gzip: true, portable: true }, ['.'])),
    },
    { rounds },
  );

  const out = join(createDirectory(), 'out');
  const measureExtraction = (work) => async () => {
    mkdirSync(out);
    const { ms } = await timed(work);
    assert.equal(readdirSync(out, { recursive: true }).filter((name) => name.includes('.')).length, count);
    rmSync(out, { recursive: true });
    return ms;
  };
  const unpacking = await interleave(
    {
      dev3d: measureExtraction(() => unpack(readFileSync(tarArchive), out)),
      'node-tar': measureExtraction(() =>
        tar.extractSync({ cwd: out, file: tarArchive, noMtime: true, preserveOwner: false }),
      ),
    },
    { rounds },
  );

  const name = `${count.toLocaleString('en')} files`;
  const growth = 100 * (readFileSync(dev3dArchive).length / readFileSync(tarArchive).length - 1);
  return [
    { name: `Pack ${name}`, unit: 'ms', figures: packing, target: { lead } },
    { name: `Size of ${name} over node-tar's`, unit: '%', figures: { dev3d: growth }, target: { atMost: 3 } },
    { name: `Unpack ${name}`, unit: 'ms', figures: unpacking, target: { lead } },
  ];
}

/** Runs in a child process, so that peak memory reflects only this job. */
function measureGzipBomb() {
  const directory = createDirectory();
  const header = Buffer.alloc(512);
  new tar.Header({ path: 'big', type: 'File', size: 2 ** 30 }).encode(header);
  writeFileSync(
    join(directory, 'bomb'),
    Buffer.concat([gzipSync(header), ...Array(64).fill(gzipSync(Buffer.alloc(2 ** 24)))]),
  );
  const script = join(import.meta.dirname, 'fresh/dev3d-reject-bundle.mjs');
  const { ms, megabytes, message } = JSON.parse(
    execFileSync(process.execPath, [script, join(directory, 'bomb'), join(directory, 'out')]),
  );
  assert.match(message, /32 MB limit/);
  return [
    { name: 'Reject a 1 GB expansion', unit: 'ms', figures: { dev3d: ms }, target: { atMost: 1000 } },
    { name: 'Peak memory of that process', unit: 'MB', figures: { dev3d: megabytes }, target: { atMost: 150 } },
  ];
}

async function measureRebuild() {
  const [directory, outDir] = [createDirectory(), createDirectory()];
  writeFileSync(join(directory, 'index.ts'), `export { activate } from './tools.js';`);
  let edit = 0;
  const dev3d = async () => {
    writeFileSync(join(directory, 'tools.ts'), `export const activate = (): number => ${edit++};`);
    return (await timed(() => buildEntry({ directory, entry: 'index.ts', outDir }))).ms;
  };
  return {
    name: 'Build two TypeScript files after an edit',
    unit: 'ms',
    figures: await interleave({ dev3d }, { rounds: 51 }),
  };
}

report(
  'Bundles',
  [
    ...measureGzipBomb(),
    ...(await measurePackAndUnpack(2000, { lead: 2, rounds: 9 })),
    ...(await measurePackAndUnpack(5, { lead: 1, rounds: 201 })),
    await measureRebuild(),
  ],
  [
    'Files are 10 kB slices of the TypeScript package. Both sides go from disk to disk, and unpack the same archive.',
    'node-tar runs in its synchronous mode, without restoring times or owners. Ours also validates, searches for secrets and hashes.',
  ],
);
