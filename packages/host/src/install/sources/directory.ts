import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BundleError, pack, writeArchive, type BundleFile } from '@dev3d/bundle';
import { isPluginScript } from '@dev3d/core/internal';
import { formatBytes } from '@dev3d/utils/bytes';
import { HostError } from '../../api/errors.js';
import { toAbsolutePath } from '../../api/paths.js';
import { getMaxBundleBytes, type Candidate } from './candidate.js';

export const SIGNATURE_FILE = 'plugin.sig';

export async function withScratchDirectory<Result>(
  callback: (scratchDirectory: string) => Promise<Result>,
): Promise<Result> {
  const scratchDirectory = realpathSync(mkdtempSync(join(tmpdir(), 'dev3d-source-')));
  try {
    return await callback(scratchDirectory);
  } finally {
    await rm(scratchDirectory, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function readBundleFile(file: string): Buffer {
  const stats = statSync(file);
  if (stats.isFile() && stats.size <= getMaxBundleBytes()) return readFileSync(file);
  throw new HostError(
    'invalid-bundle',
    `${file} cannot be installed: it must be a file of at most ${formatBytes(getMaxBundleBytes())}.`,
  );
}

function* readFilesRecursively(directory: string, prefix = ''): Generator<BundleFile> {
  for (const name of readdirSync(directory).sort()) {
    if (name === '.git') continue;
    const file = join(directory, name);
    const path = prefix + name;
    const stats = lstatSync(file);
    if (stats.isDirectory()) yield* readFilesRecursively(file, `${path}/`);
    else if (stats.isFile()) yield { path, data: readBundleFile(file), executable: (stats.mode & 0o100) !== 0 };
    else
      throw new HostError(
        'invalid-bundle',
        `${file} is a link or a device, which an installed plugin may not contain.`,
      );
  }
}

export function rethrowAsInvalidBundle(name: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof BundleError)) throw error;
    throw new HostError('invalid-bundle', `${name} was rejected: ${error.message}`, { cause: error });
  };
}

/** Archives the files of `directory` unmodified, so that their signature stays valid. */
export async function createArchive(directory: string): Promise<Buffer> {
  return (await writeArchive(readFilesRecursively(directory)).catch(rethrowAsInvalidBundle(directory))).bytes;
}

/** Packs a plugin with the packages that are installed in its directory. The bundle contains no symlinks. */
export async function packSelfContained(path: string, name: string): Promise<Buffer> {
  return (await pack(path, { ownPackagesOnly: true }).catch(rethrowAsInvalidBundle(name))).bytes;
}

export async function fetchPath(inputPath: string): Promise<Candidate> {
  const location = toAbsolutePath(inputPath);
  const origin = { kind: 'local', location } as const;
  const stats = statSync(location, { throwIfNoEntry: false });
  if (!stats) {
    const hint = inputPath.startsWith('@') ? `For an npm package, write npm:${inputPath}` : 'Check the path.';
    throw new HostError('invalid-source', `There is no file or directory at ${location}. ${hint}`);
  }
  if (!stats.isDirectory() && !isPluginScript(location)) return { bytes: readBundleFile(location), origin };
  const isSigned = existsSync(join(location, SIGNATURE_FILE));
  return { bytes: await (isSigned ? createArchive(location) : packSelfContained(location, location)), origin };
}
