import { gzipSync } from 'node:zlib';
import { createManifest } from './temp-directories.js';

/** A ustar header, written without the code under test. `size` may be the field's raw text or bytes. */
export function createTarHeader({ name, type = '0', size = 0, mode = '0000644' }) {
  const block = Buffer.alloc(512);
  Buffer.from(name).copy(block, 0, 0, 100);
  block.write(mode, 100);
  Buffer.from(typeof size === 'number' ? size.toString(8).padStart(11, '0') : size).copy(block, 124);
  block.write(' '.repeat(8) + type, 148);
  block.write('ustar\x0000', 257);
  const checksum = block.reduce((sum, byte) => sum + byte);
  block.write(`${checksum.toString(8).padStart(6, '0')}\0`, 148);
  return block;
}

export function createTarEntry(name, content = '', fields = {}) {
  const data = Buffer.from(content);
  return Buffer.concat([
    createTarHeader({ name, size: data.length, ...fields }),
    data,
    Buffer.alloc(-data.length & 511),
  ]);
}

export function createPaxEntry(records, type = 'x') {
  const lines = Object.entries(records).map(([key, value]) => {
    const line = ` ${key}=${value}\n`;
    return String(Buffer.byteLength(line) + 4).padStart(4, '0') + line;
  });
  return createTarEntry('PaxHeader', lines.join(''), { type });
}

export const createArchive = (...entries) => gzipSync(Buffer.concat([...entries, Buffer.alloc(1024)]), { level: 1 });

export const createManifestEntry = (directory = '', fields = {}) =>
  createTarEntry(`${directory}plugin.json`, JSON.stringify(createManifest(fields)));
