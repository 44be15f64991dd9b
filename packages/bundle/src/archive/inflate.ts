import { createGunzip, gunzipSync } from 'node:zlib';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { createBundleError } from '../bundle-error.js';

const CHUNK_BYTES = 2 ** 20;

/** Yields the decompressed bytes in chunks. Decompression stops when the caller stops iterating. */
export async function* inflate(bytes: Uint8Array): AsyncGenerator<Buffer> {
  try {
    const inflated = inflateIfSmall(bytes);
    if (inflated) yield inflated;
    else yield* createGunzip({ chunkSize: CHUNK_BYTES }).end(bytes) as AsyncIterable<Buffer>;
  } catch (error) {
    const cause = `the bundle is not valid gzip: ${getErrorMessage(error)}.`;
    throw createBundleError('bundle-not-gzip', cause, 'A bundle is a .tar.gz file: download or pack it again.');
  }
}

/** Decompresses a small bundle synchronously, because dispatching to the thread pool would take longer. */
function inflateIfSmall(bytes: Uint8Array): Buffer | undefined {
  try {
    return bytes.length < CHUNK_BYTES / 8 ? gunzipSync(bytes, { maxOutputLength: CHUNK_BYTES }) : undefined;
  } catch (error) {
    if (getErrorCode(error) === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}
