import type { Writable } from 'node:stream';
import { exceedsBytes, formatBytes } from '@dev3d/utils/bytes';
import { formatLimitHint } from './limits.js';

/** Sending this many at once lets the other process start on them while this one prepares the next. */
const MAX_BATCH_LINES = 32;
const FLUSH_LINE_LENGTH = 2_048;

/** Writes lines, joining those of one tick into one write. */
export class LineWriter {
  #buffer = '';
  #lineCount = 0;

  constructor(
    protected readonly stream: Writable,
    public maxBytes: number,
  ) {}

  /** The length of the data that is not yet written to the pipe. */
  get bufferedLength(): number {
    return this.#buffer.length + this.stream.writableLength;
  }

  /** Throws without sending if `line` exceeds `maxBytes`. */
  write(line: string): void {
    this.writeDeferred(line);
    if (this.#lineCount >= MAX_BATCH_LINES || line.length >= FLUSH_LINE_LENGTH) this.flush();
  }

  /** Like `write`, but never flushes before the next tick. For a line that expects no response. */
  writeDeferred(line: string): void {
    this.assertWithinLimit(line, this.maxBytes);
    this.#buffer += line;
    if (++this.#lineCount === 1) process.nextTick(this.flush);
  }

  readonly flush = (): void => {
    if (this.#lineCount === 0) return;
    const text = this.#buffer;
    this.#buffer = '';
    this.#lineCount = 0;
    this.stream.write(text);
  };

  protected assertWithinLimit(line: string, availableBytes: number): void {
    if (exceedsBytes(line, availableBytes)) {
      throw new RangeError(
        `it is larger than the ${formatBytes(this.maxBytes)} message size limit. ${formatLimitHint('messageBytes')}`,
      );
    }
  }
}
