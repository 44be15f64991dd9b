import { hash } from 'node:crypto';
import { BundleError, writeArchive, type BundleFile } from '@dev3d/bundle';
import { getBundleLimits, isZip, readZip, writeDirectory } from '@dev3d/bundle/internal';
import { readJson } from '@dev3d/validator';
import { MCPB_MANIFEST } from '@dev3d/validator/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import { HostError } from '../../api/errors.js';
import { describeOrigin } from '../../store/origins.js';
import type { Candidate } from './candidate.js';
import { packServerDirectory } from './compiled-server.js';
import { withScratchDirectory } from './directory.js';

/** Higher than the bundle limits, because an MCP bundle contains all of `node_modules`. The compiled result must fit those. */
const UNCOMPILED_LIMITS = { bytes: 256 * 2 ** 20, files: 32_768, directories: 16_384 };

function readVerifiedZip({ bytes, expected, origin }: Candidate): BundleFile[] {
  const createRejection = (cause: string): HostError =>
    new HostError('invalid-bundle', `The plugin from ${describeOrigin(origin)} was rejected: ${cause}`);
  const sha256 = hash('sha256', bytes);
  if (expected?.sha256 !== undefined && expected.sha256.toLowerCase() !== sha256)
    throw createRejection(`its sha256 is ${sha256}, but ${expected.sha256} was expected.`);
  try {
    return readZip(bytes, UNCOMPILED_LIMITS);
  } catch (error) {
    throw error instanceof BundleError ? createRejection(error.message) : error;
  }
}

function isWithinBundleLimits(files: BundleFile[]): boolean {
  const totalBytes = files.reduce((sum, { data }) => sum + data.length, 0);
  return files.length <= getBundleLimits().files && totalBytes <= getBundleLimits().bytes;
}

/** The checksum of the original archive has been verified, and does not apply to the new one. */
async function repackFiles(candidate: Candidate, files: BundleFile[]): Promise<Candidate> {
  const bytes = isWithinBundleLimits(files)
    ? (await writeArchive(files)).bytes
    : await withScratchDirectory((directory) => {
        writeDirectory(files, directory);
        return packServerDirectory(directory, describeOrigin(candidate.origin));
      });
  return { ...candidate, bytes, expected: { ...candidate.expected, sha256: undefined } };
}

/** Compiles an MCP bundle that exceeds the limits of a bundle. Returns any other candidate unchanged. */
export async function compileOversizedZip(candidate: Candidate): Promise<Candidate> {
  if (!isZip(candidate.bytes)) return candidate;
  const files = readVerifiedZip(candidate);
  const isMcpBundle = files.some(({ path }) => path === MCPB_MANIFEST);
  return isMcpBundle && !isWithinBundleLimits(files) ? repackFiles(candidate, files) : candidate;
}

/** Gives an MCP bundle the id and version under which a catalog lists it, so that upgrades find it. */
export function withListedIdentity(candidate: Candidate, id: string, version: string): Promise<Candidate> {
  const files = readVerifiedZip(candidate).map((file) => {
    const manifest = file.path === MCPB_MANIFEST ? readJson(file.data, file.path).value : undefined;
    if (!isRecord(manifest)) return file;
    return { ...file, data: Buffer.from(JSON.stringify({ ...manifest, version, _meta: { dev3d: { id } } })) };
  });
  return repackFiles(candidate, files);
}
