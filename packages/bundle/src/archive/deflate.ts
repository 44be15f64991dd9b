import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync, type ZlibOptions } from 'node:zlib';

const BLOCK_BYTES = 2 ** 19;
const WINDOW_BYTES = 2 ** 15;
/** A third less work than zlib's default, for under 2% more bytes of source code. */
const COMPRESSION_OPTIONS = { level: 5, memLevel: 7 };
/** Has no mtime, no file name and OS "unknown", so that the output is identical on every platform. */
const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);

const deflateInPool = promisify(deflateRaw);

/**
 * Compresses `chunks` into one gzip member, block by block on the thread pool, while they are still being produced.
 * Each block uses the end of the previous one as its dictionary, which keeps the size near that of a single pass.
 */
export async function gzipInChunks(chunks: Iterable<Uint8Array>): Promise<Buffer> {
  const deflated: Promise<Buffer>[] = [];
  const trailer = Buffer.alloc(8);
  let options: ZlibOptions = COMPRESSION_OPTIONS;
  let checksum = 0;
  let size = 0;

  for (const { block, isLast } of splitIntoBlocks(chunks)) {
    // With an output buffer this large, zlib compresses the block without returning to the main thread.
    const blockOptions = { ...options, chunkSize: block.length + 1024 };
    deflated.push(
      isLast
        ? Promise.resolve(deflateRawSync(block, blockOptions))
        : deflateInPool(block, { ...blockOptions, flush: constants.Z_SYNC_FLUSH, finishFlush: constants.Z_SYNC_FLUSH }),
    );
    options = { ...COMPRESSION_OPTIONS, dictionary: block.subarray(-WINDOW_BYTES) };
    checksum = crc32(block, checksum);
    size += block.length;
  }
  trailer.writeUInt32LE(checksum, 0);
  trailer.writeUInt32LE(size, 4);
  return Buffer.concat([GZIP_HEADER, ...(await Promise.all(deflated)), trailer]);
}

function* splitIntoBlocks(chunks: Iterable<Uint8Array>): Generator<{ block: Buffer; isLast: boolean }> {
  let buffered: Uint8Array[] = [];
  let size = 0;
  for (let chunk of chunks) {
    while (size + chunk.length > BLOCK_BYTES) {
      yield { block: Buffer.concat([...buffered, chunk], BLOCK_BYTES), isLast: false };
      chunk = chunk.subarray(BLOCK_BYTES - size);
      buffered = [];
      size = 0;
    }
    buffered.push(chunk);
    size += chunk.length;
  }
  yield { block: Buffer.concat(buffered), isLast: true };
}
