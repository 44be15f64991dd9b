import { quoteName, createBundleError } from '../bundle-error.js';
import { isOsMetadataFile, createEntryError, validateEntryPath } from './entry-names.js';
import { createTooLargeError, type ArchiveLimits } from './limits.js';
import { BundleListing, type BundleFile } from './listing.js';
import { decodePax, type PaxRecords } from './pax.js';
import { BLOCK_BYTES, createCorruptArchiveError, decodeHeader, getPaddingBytes, type TarHeader } from './tar-header.js';

const MAX_PAX_MEGABYTES = 8;
const END_BLOCK = Buffer.alloc(BLOCK_BYTES);

/** Yields the number of bytes that it needs next. The driver passes them to `next()`, or fewer at the end of input. */
export type TarParser<Result> = Generator<number, Result, Buffer>;

/** Parses the files of a tar stream. An invalid entry is rejected at its header, before its data is read. */
export function* readTar(limits: ArchiveLimits): TarParser<BundleFile[]> {
  const listing = new BundleListing(limits);
  const files: BundleFile[] = [];
  const paxBudget = { bytes: MAX_PAX_MEGABYTES * 2 ** 20 };
  for (let entry = yield* readNextHeader(paxBudget); entry; entry = yield* readNextHeader(paxBudget)) {
    const path = validateEntryPath(entry.name);
    if (isDirectoryEntry(entry)) continue;
    if (path === '') throw createCorruptArchiveError('a file has no name');
    if (entry.size > listing.remainingBytes) yield* rejectOversizedEntry(entry, listing.remainingBytes);
    if (!isOsMetadataFile(path)) listing.add(path, entry.size);
    const data = yield* readEntryData(entry);
    if (!isOsMetadataFile(path)) files.push({ path, data, executable: entry.executable });
  }
  return files;
}

/** Returns the next header, with the overrides of preceding PAX headers applied. */
function* readNextHeader(paxBudget: { bytes: number }): TarParser<TarHeader | undefined> {
  for (let pax: PaxRecords = {}; ;) {
    const block = yield BLOCK_BYTES;
    if (block.equals(END_BLOCK.subarray(0, block.length))) return undefined;
    if (block.length < BLOCK_BYTES) throw createCorruptArchiveError('it ends inside a header');
    const header = decodeHeader(block);
    if (header.type !== 'x' && header.type !== 'g') {
      return {
        ...header,
        name: pax.path ?? header.name,
        size: pax.size ?? header.size,
        type: pax.sparse ? 'S' : header.type,
      };
    }
    paxBudget.bytes -= header.size;
    if (paxBudget.bytes < 0)
      throw createCorruptArchiveError(`its PAX headers come to more than ${MAX_PAX_MEGABYTES} MB`);
    const records = decodePax(yield* readEntryData(header));
    if (header.type === 'x') pax = records;
    else if (Object.keys(records).length > 0)
      throw createCorruptArchiveError('a global PAX header names or sizes its files');
  }
}

/** Returns true for a directory and false for a regular file. Throws for any other entry type. */
function isDirectoryEntry({ name, type, size }: TarHeader): boolean {
  const repackHint = 'Pack the plugin with `dev3d pack`.';
  if (type === 'L' || type === 'K') {
    throw createBundleError(
      'bundle-gnu-long-name',
      'GNU long-name tar extensions are not supported; repack with ustar names.',
      repackHint,
    );
  }
  if (type === '1' || type === '2')
    throw createEntryError('bundle-link', name, 'is a link, which bundles may not contain', repackHint);
  if (type !== '0' && type !== '5')
    throw createEntryError('bundle-entry-type', name, `has unsupported type ${quoteName(type)}`, repackHint);
  // The oldest format marks a directory only by its last slash.
  return type === '5' || (name.endsWith('/') && size === 0);
}

function* readEntryData(entry: TarHeader): TarParser<Buffer> {
  const data = yield entry.size + getPaddingBytes(entry.size);
  if (data.length < entry.size) throw createTruncatedError(entry);
  return data.subarray(0, entry.size);
}

/** Reads and discards data up to the limit, to distinguish a truncated entry from one that is too large. */
function* rejectOversizedEntry(entry: TarHeader, remainingBytes: number): TarParser<never> {
  for (let unreadBytes = remainingBytes + 1; unreadBytes > 0; unreadBytes -= 2 ** 16) {
    const requestedBytes = Math.min(unreadBytes, 2 ** 16);
    if ((yield requestedBytes).length < requestedBytes) throw createTruncatedError(entry);
  }
  throw createTooLargeError();
}

function createTruncatedError({ name }: TarHeader) {
  return createEntryError('bundle-truncated', name, 'is truncated', 'Download or pack the bundle again.');
}
