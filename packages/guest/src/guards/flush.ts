import fs from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { resolve } from 'node:path';
import { containsPath } from '@dev3d/utils/paths';
import { FLUSH_FD, type FlushResponse } from '../protocol/flush.js';
import { isRecord } from '@dev3d/utils/type-guards';
import { toPath } from './path-arguments.js';
import { mapResult, patchMethod, type Method } from './patch.js';

const { fstatSync, readSync, writeFileSync } = fs;

/** The host can open a file only by path, so this has the current path of each descriptor. */
const descriptorPaths = new Map<number, string>();

const toAbsolutePath = (argument: unknown): string => resolve(toPath(argument) ?? '');

/** Blocks until the host has flushed `path`. */
function requestFlush(path: string): void {
  writeFileSync(FLUSH_FD, `${JSON.stringify(path)}\n`);
  const buffer = Buffer.alloc(256);
  const length = readSync(FLUSH_FD, buffer);
  const code = length === 0 ? 'EPIPE' : (JSON.parse(buffer.toString('utf8', 0, length)) as FlushResponse);
  if (code === null) return;
  throw Object.assign(new Error(`${code}: the host failed to flush '${path}'`), { code, syscall: 'fsync', path });
}

function flushDescriptor(descriptor: unknown): void {
  const stats = fstatSync(descriptor as number);
  const path = descriptorPaths.get(descriptor as number);
  // A pipe, a device or an unlinked file has nothing to persist.
  if (path !== undefined && stats.nlink > 0 && (stats.isFile() || stats.isDirectory())) requestFlush(path);
}

const flushDescriptorAsync = (descriptor: unknown): Promise<void> => Promise.try(flushDescriptor, descriptor);

function trackDescriptorPaths(): void {
  mapResult('open', (opened, [path]) => {
    descriptorPaths.set(typeof opened === 'number' ? opened : (opened as FileHandle).fd, toAbsolutePath(path));
    if (typeof opened === 'number') return opened;
    const sync = (): Promise<void> => flushDescriptorAsync((opened as FileHandle).fd);
    return Object.assign(opened as FileHandle, { sync, datasync: sync });
  });
  mapResult('rename', (result, [source, destination]) => {
    const [from, to] = [toAbsolutePath(source), toAbsolutePath(destination)];
    for (const [descriptor, path] of descriptorPaths)
      if (containsPath(from, path)) descriptorPaths.set(descriptor, to + path.slice(from.length));
    return result;
  });
}

/** Node's permission model disables `fsync`, so the host flushes each file instead. */
export function flushThroughHost(): void {
  trackDescriptorPaths();
  for (const name of ['fsync', 'fdatasync']) {
    patchMethod(fs, `${name}Sync`, () => flushDescriptor);
    patchMethod(fs, name, () => (descriptor, callback) => {
      flushDescriptorAsync(descriptor).then(
        () => process.nextTick(callback as Method, null),
        (error: unknown) => process.nextTick(callback as Method, error),
      );
    });
  }
  // These two call Node's internal `fsync` for the `flush` option.
  for (const name of ['writeFile', 'appendFile']) {
    patchMethod(fs.promises, name, (original) => async (file, data, options) => {
      if (!isRecord(options) || options.flush !== true) return await original(file, data, options);
      await original(file, data, { ...options, flush: false });
      if (toPath(file) === undefined) await (file as FileHandle).sync();
      else requestFlush(toAbsolutePath(file));
      return undefined;
    });
  }
}
