import { readSync, writeFileSync } from 'node:fs';
import { exceedsBytes, formatBytes } from '@dev3d/utils/bytes';
import { createMessageReader } from './protocol/channel.js';
import { BLOCKING_FD } from './protocol/messages.js';
import type { BlockingMessage, BlockingReply } from './protocol/requests.js';

let buffer: Buffer | undefined;

/** Blocks this process until the host responds. */
export function sendBlockingRequest(message: BlockingMessage, maxBytes: number): unknown {
  const line = `${JSON.stringify(message)}\n`;
  if (exceedsBytes(line, maxBytes)) throw new RangeError(`The request exceeds the limit of ${formatBytes(maxBytes)}.`);
  writeFileSync(BLOCKING_FD, line);

  let reply: BlockingReply | undefined;
  const readChunk = createMessageReader(
    Infinity,
    (response) => (reply = response as BlockingReply),
    (description) => (reply = [`The host sent ${description}.`]),
  );
  buffer ??= Buffer.allocUnsafe(65_536);
  while (!reply) {
    const length = readSync(BLOCKING_FD, buffer);
    if (length === 0) throw new Error('The host closed the channel.');
    readChunk(Buffer.from(buffer.subarray(0, length)));
  }
  const [errorMessage, value] = reply;
  if (errorMessage !== null) throw new Error(errorMessage);
  return value;
}
