import { createBundleError } from '../bundle-error.js';
import { inflate } from './inflate.js';
import { createTooLargeError, getBundleLimits } from './limits.js';
import type { BundleFile } from './listing.js';
import { readTar } from './tar-reader.js';
import { isZip, readZip } from './zip-reader.js';

/** Headers, padding and directories do not count as file bytes, so the stream needs a limit of its own. */
const MAX_OVERHEAD_BYTES_PER_FILE = 8192;

/**
 * Reads the files of a `.tar.gz` or a zip archive into memory, under their archive paths. They need not form a plugin.
 *
 * @throws BundleError
 */
export async function readArchive(bytes: Uint8Array, limits = getBundleLimits()): Promise<BundleFile[]> {
  if (isZip(bytes)) return readZip(bytes, limits);
  const maxStreamBytes = limits.bytes + limits.files * MAX_OVERHEAD_BYTES_PER_FILE;
  const parser = readTar(limits);
  let step = parser.next();
  let buffered: Buffer[] = [];
  let bufferedBytes = 0;
  let totalBytes = 0;

  // What follows the last entry is inflated too, because gzip's checksum comes after it.
  for await (let chunk of inflate(bytes)) {
    totalBytes += chunk.length;
    if (totalBytes > maxStreamBytes) throw createTooLargeError(limits);
    while (!step.done && bufferedBytes + chunk.length >= step.value) {
      const head = chunk.subarray(0, step.value - bufferedBytes);
      chunk = chunk.subarray(head.length);
      step = parser.next(bufferedBytes === 0 ? head : Buffer.concat([...buffered, head]));
      buffered = [];
      bufferedBytes = 0;
    }
    if (!step.done) buffered.push(chunk);
    bufferedBytes += chunk.length;
  }
  while (!step.done) step = parser.next(Buffer.concat(buffered.splice(0)));

  if (step.value.length === 0)
    throw createBundleError('bundle-empty', 'the bundle contained no files.', "Pack the plugin's directory.");
  return step.value;
}
