import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { createBundleError } from '../bundle-error.js';

export interface KeyPair {
  /** PKCS #8 in PEM, to be kept secret. */
  privateKey: string;
  /** One line that starts with `ed25519:`. It is also the signer's name. */
  publicKey: string;
}

export function generateKeys(): KeyPair {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  return {
    privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    publicKey: formatPublicKey(publicKey),
  };
}

/**
 * The `ed25519:` line for a key given as such a line, or as a public or private key in PEM.
 *
 * @throws BundleError
 */
export function publicKeyOf(key: string): string {
  return formatPublicKey(readPublicKey(key));
}

export function formatPublicKey(key: KeyObject): string {
  return `ed25519:${key.export({ format: 'jwk' }).x ?? ''}`;
}

export function readPublicKey(text: string): KeyObject {
  const x = /^ed25519:([\w-]{43})$/.exec(text.trim())?.[1];
  return parseEd25519Key('public key', () =>
    createPublicKey(x === undefined ? text.trim() : { format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } }),
  );
}

export function readPrivateKey(text: string): KeyObject {
  // Without a passphrase, OpenSSL would ask the terminal for one.
  return parseEd25519Key('private key in PEM, without a passphrase', () =>
    createPrivateKey({ key: text.trim(), passphrase: '' }),
  );
}

function parseEd25519Key(kind: string, read: () => KeyObject): KeyObject {
  try {
    const key = read();
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // OpenSSL's error only names a decoder, so the error below replaces it.
  }
  throw createBundleError(
    'bundle-key',
    `the key is not an Ed25519 ${kind}.`,
    'Make a pair of keys with `dev3d keygen`.',
  );
}
