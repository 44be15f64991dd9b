import type { BundleFile } from './listing.js';
import { encodePaxPath } from './pax.js';
import { BLOCK_BYTES, encodeHeader, getPaddingBytes, splitUstarName } from './tar-header.js';

const ZEROS = Buffer.alloc(2 * BLOCK_BYTES);

/** A tar stream that depends only on the files' paths, bytes and executable bits. */
export function* writeTar(files: Iterable<BundleFile>): Generator<Uint8Array> {
  for (const { path, data, executable } of files) {
    if (!splitUstarName(path)) yield* encodeEntry('PaxHeader', 'x', encodePaxPath(path), false);
    yield* encodeEntry(path, '0', data, executable);
  }
  yield ZEROS;
}

function encodeEntry(name: string, type: string, data: Uint8Array, executable: boolean): Uint8Array[] {
  return [
    encodeHeader({ name, type, size: data.length, executable }),
    data,
    ZEROS.subarray(0, getPaddingBytes(data.length)),
  ];
}
