import { exceedsBytes } from './bytes.js';

const NEWLINE = 10;
/** A buffer has about 200 bytes of overhead, so the parts of a line are merged up to this size. */
const MAX_MERGED_PART_BYTES = 4_096;

/** Splits chunks into lines. For a line over `maxBytes`, `onOverflow` gets the bytes read so far; the rest is skipped. */
export function createLineSplitter(
  maxBytes: number,
  onLine: (line: string) => void,
  onOverflow: (start: Buffer[]) => void,
): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let size = 0;

  const appendPart = (part: Buffer): void => {
    if (size > maxBytes) return;
    const last = parts.at(-1);
    if (last && last.length + part.length <= MAX_MERGED_PART_BYTES)
      parts[parts.length - 1] = Buffer.concat([last, part]);
    else parts.push(part);
    size += part.length;
    if (size > maxBytes) onOverflow(parts.splice(0));
  };

  return (chunk) => {
    const last = chunk.lastIndexOf(NEWLINE);
    if (last === -1) return appendPart(chunk);
    let start = 0;
    if (size > 0) {
      start = chunk.indexOf(NEWLINE) + 1;
      appendPart(chunk.subarray(0, start - 1));
      if (size <= maxBytes) onLine(Buffer.concat(parts).toString());
      parts = [];
      size = 0;
    }
    if (start <= last) {
      const text = chunk.toString('utf8', start, last);
      // `split` calls into V8's runtime, which is slow for the usual chunk of one line.
      for (const line of text.includes('\n') ? text.split('\n') : [text]) {
        if (exceedsBytes(line, maxBytes)) onOverflow([Buffer.from(line)]);
        else onLine(line);
      }
    }
    if (last + 1 < chunk.length) appendPart(chunk.subarray(last + 1));
  };
}
