import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/** V8 does not verify a cache's content and can crash on a corrupt one, so each file ends with a CRC-32. */
export const CHECKSUM_BYTES = 4;

/** Compiles every function of `source`, so that its code cache also covers those that have not run yet. */
export function compileEagerly(source: string, filename?: string): Script {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--no-lazy');
  try {
    return new Script(source, { filename });
  } finally {
    setFlagsFromString('--lazy');
  }
}

/** Returns the V8 code cache in `file`, or undefined where the file is missing or corrupt. */
export function readCodeCache(file: string): Buffer | undefined {
  if (!existsSync(file)) return undefined;
  const content = readFileSync(file);
  const code = content.subarray(0, -CHECKSUM_BYTES);
  return code.length > 0 && content.readUInt32LE(code.length) === crc32(code) ? code : undefined;
}

/** Writes `code` atomically. A valid `file` is kept, because replacing it fails a sandbox that is mounting it. */
export function writeCodeCache(file: string, code: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(code));
  const temporaryFile = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(temporaryFile, Buffer.concat([code, checksum]));
    if (!readCodeCache(file)) renameSync(temporaryFile, file);
  } finally {
    rmSync(temporaryFile, { force: true });
  }
}
