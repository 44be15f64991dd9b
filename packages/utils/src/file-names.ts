import { hash } from 'node:crypto';

/** Returns the first 32 hex digits of the SHA-256 of `content`. */
export function computeDigest(content: string | Uint8Array): string {
  return hash('sha256', content).slice(0, 32);
}

/** Encodes `key` as a file name that is safe on case-insensitive file systems. `decodeURIComponent` decodes it. */
export function toFileName(key: string): string {
  return key.replace(/^\.|\.$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).|[^a-z0-9._-]/gu, (character) =>
    Buffer.from(character).toString('hex').replace(/../g, '%$&'),
  );
}
