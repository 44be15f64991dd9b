import { crc32, inflateRawSync } from 'node:zlib';
import { createBundleError, type BundleError } from '../bundle-error.js';
import { createEntryError, isOsMetadataFile, validateEntryPath } from './entry-names.js';
import type { ArchiveLimits } from './limits.js';
import { BundleListing, type BundleFile } from './listing.js';

const LOCAL_SIGNATURE = Buffer.from('PK\x03\x04', 'latin1');
const CENTRAL_SIGNATURE = Buffer.from('PK\x01\x02', 'latin1');
const END_SIGNATURE = Buffer.from('PK\x05\x06', 'latin1');
const LOCAL_HEADER_BYTES = 30;
const CENTRAL_HEADER_BYTES = 46;
const END_RECORD_BYTES = 22;
const METHODS = { stored: 0, deflate: 8 };
const UNIX_SYSTEM = 3;
const FILE_TYPES = { mask: 0o170000, file: 0o100000, directory: 0o040000, symlink: 0o120000 };
const REPACK_HINT = 'Download or pack the bundle again.';

interface ZipEntry {
  name: string;
  isEncrypted: boolean;
  method: number;
  checksum: number;
  compressedSize: number;
  size: number;
  mode: number;
  headerOffset: number;
}

const createCorruptZipError = (reason: string): BundleError =>
  createBundleError('bundle-damaged', `the bundle is not a valid zip archive: ${reason}.`, REPACK_HINT);

const hasSignature = (zip: Buffer, offset: number, signature: Buffer): boolean =>
  zip.subarray(offset, offset + signature.length).equals(signature);

export const isZip = (bytes: Uint8Array): boolean => LOCAL_SIGNATURE.equals(bytes.subarray(0, LOCAL_SIGNATURE.length));

/** Bytes may follow the end record, as the signature of an MCP bundle does. */
function findCentralDirectory(zip: Buffer): { start: number; end: number } {
  let end = zip.lastIndexOf(END_SIGNATURE, -END_RECORD_BYTES);
  for (; end > 0; end = zip.lastIndexOf(END_SIGNATURE, end - 1)) {
    const start = zip.readUInt32LE(end + 16);
    if (start + zip.readUInt32LE(end + 12) === end) return { start, end };
  }
  throw createCorruptZipError('it is truncated, or uses ZIP64');
}

function* readCentralDirectory(zip: Buffer): Generator<ZipEntry> {
  const { start, end } = findCentralDirectory(zip);
  for (let offset = start; offset < end;) {
    const nameOffset = offset + CENTRAL_HEADER_BYTES;
    if (nameOffset > end || !hasSignature(zip, offset, CENTRAL_SIGNATURE))
      throw createCorruptZipError('its central directory is corrupt');
    const nameEnd = nameOffset + zip.readUInt16LE(offset + 28);
    yield {
      name: zip.toString('utf8', nameOffset, nameEnd),
      isEncrypted: (zip.readUInt16LE(offset + 8) & 1) !== 0,
      method: zip.readUInt16LE(offset + 10),
      checksum: zip.readUInt32LE(offset + 16),
      compressedSize: zip.readUInt32LE(offset + 20),
      size: zip.readUInt32LE(offset + 24),
      mode: zip.readUInt8(offset + 5) === UNIX_SYSTEM ? zip.readUInt16LE(offset + 40) : 0,
      headerOffset: zip.readUInt32LE(offset + 42),
    };
    offset = nameEnd + zip.readUInt16LE(offset + 30) + zip.readUInt16LE(offset + 32);
  }
}

/** Returns true for a directory and false for a readable regular file. Throws for any other entry. */
function isDirectoryEntry({ name, mode, method, isEncrypted }: ZipEntry): boolean {
  const type = mode & FILE_TYPES.mask;
  if (type === FILE_TYPES.symlink)
    throw createEntryError('bundle-link', name, 'is a link, which bundles may not contain', 'Pack the file itself.');
  if (type === FILE_TYPES.directory || name.endsWith('/')) return true;
  if (type !== 0 && type !== FILE_TYPES.file)
    throw createEntryError('bundle-entry-type', name, 'is neither a file nor a directory', 'Remove it.');
  if (isEncrypted || !Object.values(METHODS).includes(method))
    throw createEntryError('bundle-entry-type', name, 'is encrypted, or not compressed with deflate', REPACK_HINT);
  return false;
}

/** Inflates at most the declared size, which the listing has already counted. */
function inflateEntry(compressed: Buffer, { size }: ZipEntry): Buffer | undefined {
  try {
    return inflateRawSync(compressed, { maxOutputLength: Math.max(size, 1) });
  } catch {
    return undefined;
  }
}

function readEntryData(zip: Buffer, entry: ZipEntry): Buffer {
  const { name, headerOffset, compressedSize, method, size, checksum } = entry;
  const headerEnd = headerOffset + LOCAL_HEADER_BYTES;
  if (headerEnd > zip.length || !hasSignature(zip, headerOffset, LOCAL_SIGNATURE))
    throw createEntryError('bundle-damaged', name, 'has no local header', REPACK_HINT);
  const dataOffset = headerEnd + zip.readUInt16LE(headerOffset + 26) + zip.readUInt16LE(headerOffset + 28);
  const compressed = zip.subarray(dataOffset, dataOffset + compressedSize);
  const data = method === METHODS.stored ? compressed : inflateEntry(compressed, entry);
  if (data?.length === size && crc32(data) === checksum) return data;
  throw createEntryError('bundle-damaged', name, 'does not match its size or checksum', REPACK_HINT);
}

/** Reads the files of a zip archive. Every name, type and size is checked before any data is inflated. */
export function readZip(bytes: Uint8Array, limits: ArchiveLimits): BundleFile[] {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const listing = new BundleListing(limits);
  const entryByPath = new Map<string, ZipEntry>();
  let compressedBytes = 0;
  for (const entry of readCentralDirectory(zip)) {
    const path = validateEntryPath(entry.name);
    if (isDirectoryEntry(entry) || isOsMetadataFile(path)) continue;
    if (path === '') throw createCorruptZipError('a file has no name');
    listing.add(path, entry.size);
    entryByPath.set(path, entry);
    compressedBytes += entry.compressedSize;
  }
  // Overlapping entries would inflate the same bytes many times.
  if (compressedBytes > zip.length) throw createCorruptZipError('its entries are larger than the archive');
  return Array.from(entryByPath, ([path, entry]) => ({
    path,
    data: readEntryData(zip, entry),
    executable: (entry.mode & 0o100) !== 0,
  }));
}
