// A message is one line of JSON. Escaping and UTF-8 encoding dominate the cost of long strings, so a long string that
// is an element of the message, or a property of one, is sent raw before it: a JSON header, the byte 1 (which JSON
// never contains), and the string in V8's own encoding, Latin-1 or UTF-16.
import { formatBytes } from '@dev3d/utils/bytes';
import { isRecord } from '@dev3d/utils/type-guards';
import { LineWriter } from './line-writer.js';
import { createLineSplitter } from '@dev3d/utils/line-splitter';

const MIN_RAW_STRING_LENGTH = 2_048;
const END_OF_HEADER = 1;
const NEWLINE = Buffer.from('\n');

/** `length` counts characters. The string belongs at `message[index]`, or at `message[index][key]`. */
type Header = [length: number, isUtf16: boolean, index: number, key?: string];

interface RawString {
  header: Header;
  text: string;
}

const isLongString = (value: unknown): value is string =>
  typeof value === 'string' && value.length >= MIN_RAW_STRING_LENGTH;
const getEncoding = ([, isUtf16]: Header): BufferEncoding => (isUtf16 ? 'utf16le' : 'latin1');

/** Returns `message` with an empty placeholder for each long string, and appends those strings to `rawStrings`. */
function extractLongStrings(message: unknown[], rawStrings: RawString[]): unknown[] {
  const extractString = (text: string, ...location: [index: number, key?: string]): '' => {
    rawStrings.push({ header: [text.length, /[\u0100-\uffff]/.test(text), ...location], text });
    return '';
  };
  let parts = message;
  for (let index = 0; index < message.length; index++) {
    const part = message[index];
    if (isLongString(part)) parts = parts.with(index, extractString(part, index));
    else if (isRecord(part) && Object.getPrototypeOf(part) === Object.prototype) {
      let partCopy: Record<string, unknown> | undefined;
      for (const key in part) {
        const value = part[key];
        if (isLongString(value) && !('toJSON' in part))
          (partCopy ??= { ...part })[key] = extractString(value, index, key);
      }
      if (partCopy) parts = parts.with(index, partCopy);
    }
  }
  return parts;
}

function restoreLongStrings(message: Record<string, unknown>, rawStrings: RawString[]): void {
  for (const { header, text } of rawStrings) {
    const [, , index, key] = header;
    const container = key === undefined ? message : (message[index] as typeof message);
    const name = key === undefined ? index : key;
    // Only an empty placeholder is replaced, so that a forged header cannot overwrite another property.
    if (typeof index !== 'number' || !Object.hasOwn(container, name) || container[name] !== '')
      throw new Error('The header refers to no placeholder.');
    container[name] = text;
  }
}

/** Returns a function that parses chunks into messages. It ignores all input after the first `onError`. */
export function createMessageReader(
  maxBytes: number,
  onMessage: (message: unknown) => void,
  onError: (description: string) => void,
): (chunk: Buffer) => void {
  let rawStrings: RawString[] = [];
  /** Total length of the raw strings and headers that are buffered until their message arrives. */
  let bufferedLength = 0;
  let inHeader = false;
  let incomingString: { header: Header; bytes: Buffer; receivedBytes: number } | undefined;
  let hasFailed = false;
  const fail = (description: string): void => {
    if (!hasFailed) onError(description);
    hasFailed = true;
  };
  const failOversized = (): void => fail(`a message of more than ${formatBytes(maxBytes)}`);

  const startRawString = (header: Header, headerLength: number): void => {
    const [length, isUtf16] = header;
    if (!Number.isInteger(length) || length < MIN_RAW_STRING_LENGTH)
      throw new Error('The header has an invalid length.');
    bufferedLength += headerLength + length;
    if (bufferedLength > maxBytes) return failOversized();
    incomingString = { header, bytes: Buffer.allocUnsafe(isUtf16 ? 2 * length : length), receivedBytes: 0 };
  };
  const onLine = (line: string): void => {
    if (hasFailed) return;
    if (bufferedLength > 0 && bufferedLength + line.length > maxBytes) return failOversized();
    let message: unknown;
    try {
      message = JSON.parse(line);
      if (inHeader) return startRawString(message as Header, line.length);
      if (bufferedLength > 0) restoreLongStrings(message as Record<string, unknown>, rawStrings);
    } catch {
      return fail(inHeader ? 'a malformed string header' : 'something that is not JSON');
    }
    if (bufferedLength > 0) {
      rawStrings = [];
      bufferedLength = 0;
    }
    onMessage(message);
  };
  const splitLines = createLineSplitter(maxBytes, onLine, failOversized);

  /** Returns the number of bytes consumed. */
  const consumeChunk = (chunk: Buffer): number => {
    if (incomingString) {
      const { header, bytes } = incomingString;
      const copiedBytes = chunk.copy(bytes, incomingString.receivedBytes);
      incomingString.receivedBytes += copiedBytes;
      if (incomingString.receivedBytes < bytes.length) return copiedBytes;
      rawStrings.push({ header, text: bytes.toString(getEncoding(header)) });
      incomingString = undefined;
      return copiedBytes;
    }
    const headerEnd = chunk.indexOf(END_OF_HEADER);
    splitLines(headerEnd === -1 ? chunk : chunk.subarray(0, headerEnd));
    if (headerEnd === -1) return chunk.length;
    inHeader = true;
    splitLines(NEWLINE);
    inHeader = false;
    return headerEnd + 1;
  };
  return (chunk) => {
    let offset = 0;
    while (offset < chunk.length && !hasFailed) offset += consumeChunk(offset === 0 ? chunk : chunk.subarray(offset));
  };
}

export class MessageWriter extends LineWriter {
  /**
   * Throws without sending if `message` is not serializable or too large. A raw string counts one byte per character.
   */
  send(message: unknown[]): void {
    const rawStrings: RawString[] = [];
    const line = `${JSON.stringify(extractLongStrings(message, rawStrings))}\n`;
    if (rawStrings.length === 0) return this.write(line);
    this.assertWithinLimit(
      line,
      rawStrings.reduce(
        (remainingBytes, { header, text }) => remainingBytes - JSON.stringify(header).length - text.length,
        this.maxBytes,
      ),
    );
    const { stream } = this;
    stream.cork();
    this.flush();
    for (const { header, text } of rawStrings) {
      stream.write(JSON.stringify(header) + String.fromCharCode(END_OF_HEADER));
      stream.write(text, getEncoding(header));
    }
    stream.write(line);
    stream.uncork();
  }
}
