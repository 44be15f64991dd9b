import { isUtf8 } from 'node:buffer';

/** Returns the text of a resource's base64 `blob`, or undefined if it is binary. Servers' MIME types are unreliable. */
export function decodeTextBlob(blob: string): string | undefined {
  const bytes = Buffer.from(blob, 'base64');
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}
