import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { containsPath, resolveRealPath } from '@dev3d/utils/paths';
import { getErrorCode } from '@dev3d/utils/errors';
import type { FlushResponse } from '@dev3d/guest/protocol/flush';
import { createLineSplitter } from '@dev3d/utils/line-splitter';

const MAX_REQUEST_BYTES = 65_536;
const { O_RDONLY, O_RDWR, O_NONBLOCK, O_NOFOLLOW } = constants;
/** Windows flushes only a writable handle. `O_NONBLOCK` keeps a FIFO from blocking the open. */
const OPEN_FLAGS = process.platform === 'win32' ? O_RDWR : O_RDONLY | O_NONBLOCK | O_NOFOLLOW;

async function flushFile(request: string, writablePaths: string[]): Promise<FlushResponse> {
  try {
    const path = resolveRealPath(JSON.parse(request) as string);
    // The plugin has written nothing outside its write grants, so there is nothing of its own to flush.
    if (!writablePaths.some((granted) => containsPath(granted, path))) return null;
    await using file = await open(path, OPEN_FLAGS);
    await file.sync();
    return null;
  } catch (error) {
    return getErrorCode(error) ?? 'EINVAL';
  }
}

/** Flushes files for a sandboxed process, where Node's permission model disables `fsync`. */
export function serveFlushRequests(socket: Socket, writablePaths: string[]): void {
  let isFlushing = false;
  const disconnect = (): void => void socket.destroy();
  const handleRequest = (request: string): void => {
    // The process blocks on each response, so one request at a time bounds both the work and the write buffer.
    if (isFlushing) return disconnect();
    isFlushing = true;
    void flushFile(request, writablePaths).then((response) => {
      socket.write(`${JSON.stringify(response)}\n`, () => (isFlushing = false));
    });
  };
  socket.on('data', createLineSplitter(MAX_REQUEST_BYTES, handleRequest, disconnect));
}
