import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { HostError } from '../../api/errors.js';

// An encrypted value is MAGIC, the key id, a nonce, the authentication tag and the ciphertext. The plaintext is one
// byte for the type, and then JSON text or bytes.
const ALGORITHM = 'aes-256-gcm';
const MAGIC = Buffer.from('dev3d-encrypted-v1\0');
const KEY_BYTES = 32;
const KEY_ID_BYTES = 8;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const NONCE_OFFSET = MAGIC.length + KEY_ID_BYTES;
const TAG_OFFSET = NONCE_OFFSET + NONCE_BYTES;
const CIPHERTEXT_OFFSET = TAG_OFFSET + TAG_BYTES;
const JSON_TYPE = 0;
const BYTES_TYPE = 1;

export interface EncryptionKey {
  /** Identifies the key in stored values and in messages, without revealing it. */
  id: string;
  cipherKey: Buffer;
  /** For digests of secrets that are stored outside the encrypted collections. */
  digestKey: Buffer;
}

export interface DocumentName {
  collection: string;
  key: string;
}

function deriveBytes(hexKey: string, purpose: string, length: number): Buffer {
  return Buffer.from(hkdfSync('sha256', Buffer.from(hexKey, 'hex'), '', `dev3d store ${purpose}`, length));
}

/** Parses a comma-separated list of keys. No error quotes the input. */
export function parseEncryptionKeys(text: unknown): EncryptionKey[] {
  if (text === undefined) return [];
  const hexKeys = typeof text === 'string' ? text.split(',').map((hexKey) => hexKey.trim()) : [''];
  return hexKeys.map((hexKey, index) => {
    if (!/^[\da-f]{64}$/i.test(hexKey)) {
      throw new HostError(
        'invalid-option',
        `Each key in encryptionKey or DEV3D_ENCRYPTION_KEY must be a string of 64 hexadecimal digits, and key ${index + 1} is not. Generate one with: openssl rand -hex 32`,
      );
    }
    return {
      id: deriveBytes(hexKey, 'key id', KEY_ID_BYTES).toString('hex'),
      cipherKey: deriveBytes(hexKey, 'cipher key', KEY_BYTES),
      digestKey: deriveBytes(hexKey, 'digest key', KEY_BYTES),
    };
  });
}

const encodeAssociatedData = ({ collection, key }: DocumentName): Buffer =>
  Buffer.from(JSON.stringify([collection, key]));

/** Returns the id of the key that encrypted `value`, or undefined if `value` is plaintext. */
export function readKeyId(value: unknown): string | undefined {
  if (!(value instanceof Uint8Array) || !MAGIC.equals(value.subarray(0, MAGIC.length))) return undefined;
  return value.subarray(MAGIC.length, NONCE_OFFSET).toHex();
}

export function encryptValue({ id, cipherKey }: EncryptionKey, name: DocumentName, value: unknown): Uint8Array {
  const plaintext =
    value instanceof Uint8Array
      ? Buffer.concat([Buffer.of(BYTES_TYPE), value])
      : Buffer.concat([Buffer.of(JSON_TYPE), Buffer.from(JSON.stringify(value))]);
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(ALGORITHM, cipherKey, nonce).setAAD(encodeAssociatedData(name));
  const ciphertext = Buffer.concat([cipher.update(plaintext), cipher.final()]);
  return Buffer.concat([MAGIC, Buffer.from(id, 'hex'), nonce, cipher.getAuthTag(), ciphertext]);
}

/** Returns undefined if `encrypted` was modified, or was encrypted for another document. */
export function decryptValue({ cipherKey }: EncryptionKey, name: DocumentName, encrypted: Uint8Array): unknown {
  try {
    const nonce = encrypted.subarray(NONCE_OFFSET, TAG_OFFSET);
    const decipher = createDecipheriv(ALGORITHM, cipherKey, nonce, { authTagLength: TAG_BYTES })
      .setAAD(encodeAssociatedData(name))
      .setAuthTag(encrypted.subarray(TAG_OFFSET, CIPHERTEXT_OFFSET));
    const plaintext = Buffer.concat([decipher.update(encrypted.subarray(CIPHERTEXT_OFFSET)), decipher.final()]);
    const payload = plaintext.subarray(1);
    return plaintext[0] === BYTES_TYPE ? new Uint8Array(payload) : JSON.parse(payload.toString());
  } catch {
    return undefined;
  }
}
