import { readBundle } from '../read-bundle.js';
import { compareByPath, writeBundle, type WrittenBundle } from '../write-bundle.js';
import { readPrivateKey } from './keys.js';
import { verifyFiles, appendSignature, type Verification, type VerifyOptions } from './signature.js';

/**
 * Signs a bundle that is already packed, so that the key can stay off the machine that builds.
 *
 * @throws BundleError
 */
export async function signBundle(bytes: Uint8Array, privateKey: string): Promise<WrittenBundle> {
  const key = readPrivateKey(privateKey);
  const { files } = await readBundle(bytes);
  return writeBundle(appendSignature(files.sort(compareByPath), key));
}

/**
 * Whether a bundle is `unsigned`, `invalid`, signed by an `unknown-signer`, or `trusted`.
 *
 * @throws BundleError if the archive or one of the trusted keys cannot be read.
 */
export async function verifyBundle(bytes: Uint8Array, options: VerifyOptions = {}): Promise<Verification> {
  return verifyFiles((await readBundle(bytes)).files, options);
}
