import { quoteName, createBundleError, type BundleError } from '../bundle-error.js';

export const BLOCK_BYTES = 512;

/** Where each field of a ustar header starts and ends. */
const FIELDS = {
  name: [0, 100],
  mode: [100, 108],
  uid: [108, 116],
  gid: [116, 124],
  size: [124, 136],
  mtime: [136, 148],
  checksum: [148, 156],
  type: [156, 157],
  magic: [257, 265],
  prefix: [345, 500],
} as const;
type Field = keyof typeof FIELDS;

const USTAR = 'ustar\x0000';
/** 2000-01-01. A fixed mtime makes packing reproducible, and some tools warn about zero. */
const FIXED_MTIME = 946_684_800;

export interface TarHeader {
  name: string;
  /** `0` for a file, `5` for a directory, `x` for PAX records. */
  type: string;
  size: number;
  executable: boolean;
}

export const getPaddingBytes = (size: number): number => (BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES;

export function createCorruptArchiveError(reason: string): BundleError {
  return createBundleError(
    'bundle-damaged',
    `the bundle is not a valid tar archive: ${reason}.`,
    'Download or pack it again.',
  );
}

export function decodeHeader(block: Buffer): TarHeader {
  const readText = (field: Field) => {
    const [start, end] = FIELDS[field];
    let nulIndex: number = start;
    while (nulIndex < end && block[nulIndex] !== 0) nulIndex++;
    return block.toString('utf8', start, nulIndex);
  };
  const isIntact = Number.parseInt(readText('checksum'), 8) === computeChecksum(block);
  if (!isIntact && !readText('magic').startsWith('ustar'))
    throw createCorruptArchiveError('it has no tar header where one belongs');

  const repackHint = 'Pack the plugin again with `dev3d pack`.';
  if (block.readUInt8(FIELDS.size[0]) >= 0x80) {
    throw createBundleError('bundle-base-256', 'base-256 tar sizes are not supported.', repackHint);
  }
  const size = readText('size').trim();
  if (!/^[0-7]*$/.test(size)) {
    throw createBundleError(
      'bundle-size-field',
      `tar entry has an unreadable size field (${quoteName(size)}).`,
      repackHint,
    );
  }
  if (!isIntact) throw createCorruptArchiveError(`the header of ${quoteName(readText('name'))} fails its checksum`);

  // GNU's own format, whose magic ends in a space, keeps times where ustar has the prefix.
  const prefix = readText('magic') === 'ustar' ? readText('prefix') : '';
  return {
    name: prefix === '' ? readText('name') : `${prefix}/${readText('name')}`,
    type: readText('type') || '0',
    size: Number.parseInt(size || '0', 8),
    executable: (Number.parseInt(readText('mode'), 8) & 0o100) !== 0,
  };
}

/** Splits `path` into ustar's prefix and name fields. Returns undefined if it is too long for them. */
export function splitUstarName(path: string): { prefix: string; name: string } | undefined {
  const fitsField = (field: Field, text: string) => Buffer.byteLength(text) <= getFieldLength(field);
  if (fitsField('name', path)) return { prefix: '', name: path };
  return [...path.matchAll(/\//g)]
    .map(({ index }) => ({ prefix: path.slice(0, index), name: path.slice(index + 1) }))
    .find(({ prefix, name }) => fitsField('prefix', prefix) && fitsField('name', name));
}

function getFieldLength(field: Field): number {
  const [start, end] = FIELDS[field];
  return end - start;
}

function writeText(block: Buffer, field: Field, value: string): void {
  const [start] = FIELDS[field];
  block.write(value, start, getFieldLength(field));
}

function writeOctal(block: Buffer, field: Field, value: number): void {
  writeText(block, field, value.toString(8).padStart(getFieldLength(field) - 1, '0'));
}

/** Returns a header with the fields that are the same for every entry of that `mode`. */
function createHeaderTemplate(mode: number): Buffer {
  const block = Buffer.alloc(BLOCK_BYTES);
  writeText(block, 'magic', USTAR);
  writeOctal(block, 'mode', mode);
  writeOctal(block, 'uid', 0);
  writeOctal(block, 'gid', 0);
  writeOctal(block, 'mtime', FIXED_MTIME);
  return block;
}

const FILE_TEMPLATE = createHeaderTemplate(0o644);
const EXECUTABLE_TEMPLATE = createHeaderTemplate(0o755);

/** Truncates a name that is too long for ustar; the caller writes a PAX record before such a header. */
export function encodeHeader({ name: path, type, size, executable }: TarHeader): Buffer {
  const block = Buffer.from(executable ? EXECUTABLE_TEMPLATE : FILE_TEMPLATE);
  const { prefix, name } = splitUstarName(path) ?? { prefix: '', name: path };
  writeText(block, 'name', name);
  writeText(block, 'prefix', prefix);
  writeText(block, 'type', type);
  writeOctal(block, 'size', size);
  writeOctal(block, 'checksum', computeChecksum(block));
  return block;
}

function computeChecksum(block: Buffer): number {
  const [start, end] = FIELDS.checksum;
  // The checksum field itself counts as spaces.
  let sum = (end - start) * 0x20;
  for (let index = 0; index < start; index++) sum += block[index] ?? 0;
  for (let index: number = end; index < BLOCK_BYTES; index++) sum += block[index] ?? 0;
  return sum;
}
