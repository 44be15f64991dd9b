import { sign, verify, type KeyObject } from 'node:crypto';
import type { BundleFile } from '../archive/listing.js';
import { compareByPath, computeSha256 } from '../write-bundle.js';
import { formatPublicKey, publicKeyOf, readPublicKey } from './keys.js';

export const SIGNATURE_FILE = 'plugin.sig';
const VERSION = 1;
const MAX_SIGNATURE_FILE_BYTES = 4096;

export interface VerifyOptions {
  /** Public keys whose signatures count as `trusted`. */
  trustedKeys?: readonly string[];
}

/** `signer` is set only for a valid signature, since anyone can write another's key into a bundle. */
export type Verification =
  | { status: 'unsigned' | 'invalid'; signer?: undefined; message: string }
  | { status: 'unknown-signer' | 'trusted'; signer: string; message: string };

/** Yields `files`, then their signature file. An existing signature file is dropped. */
export function* appendSignature(files: Iterable<BundleFile>, key: KeyObject): Generator<BundleFile> {
  const signed: BundleFile[] = [];
  for (const file of files) {
    if (file.path === SIGNATURE_FILE) continue;
    signed.push(file);
    yield file;
  }
  const record = {
    version: VERSION,
    signer: formatPublicKey(key),
    signature: sign(null, createSignedPayload(signed), key).toString('base64'),
  };
  yield { path: SIGNATURE_FILE, data: Buffer.from(`${JSON.stringify(record, null, 2)}\n`), executable: false };
}

export function verifyFiles(files: BundleFile[], { trustedKeys = [] }: VerifyOptions): Verification {
  const trusted = trustedKeys.map(publicKeyOf);
  const file = files.find(({ path }) => path === SIGNATURE_FILE);
  if (!file) return { status: 'unsigned', message: 'The bundle is not signed.' };
  const record = parseSignatureFile(file.data);
  if (!record) return { status: 'invalid', message: `${SIGNATURE_FILE} is not a version ${VERSION} signature.` };
  if (!verify(null, createSignedPayload(files.filter((other) => other !== file)), record.key, record.signature)) {
    return {
      status: 'invalid',
      message: "The signature does not match the bundle's files: they changed after signing.",
    };
  }
  const signer = formatPublicKey(record.key);
  return trusted.includes(signer)
    ? { status: 'trusted', signer, message: `The bundle is signed by the trusted key ${signer}.` }
    : { status: 'unknown-signer', signer, message: `The bundle is signed by ${signer}, which is not a trusted key.` };
}

/** The payload covers the files and not the archive, so a signature survives repacking. No path has a newline. */
function createSignedPayload(files: BundleFile[]): Buffer {
  const lines = files
    .toSorted(compareByPath)
    .map(({ path, data, executable }) => `${computeSha256(data)} ${executable ? 'x' : '-'} ${path}\n`);
  return Buffer.from(`dev3d bundle signature ${VERSION}\n${lines.join('')}`);
}

function parseSignatureFile(data: Uint8Array): { key: KeyObject; signature: Buffer } | undefined {
  try {
    const text = new TextDecoder().decode(data.subarray(0, MAX_SIGNATURE_FILE_BYTES));
    const { version, signer, signature } = JSON.parse(text) as Record<string, unknown>;
    if (version !== VERSION || typeof signer !== 'string' || typeof signature !== 'string') return undefined;
    return { key: readPublicKey(signer), signature: Buffer.from(signature, 'base64') };
  } catch {
    return undefined;
  }
}
