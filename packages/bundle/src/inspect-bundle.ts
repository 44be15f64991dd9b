import type { ReaderOptions } from './plugin-reader.js';
import { readBundle } from './read-bundle.js';
import type { Verification, VerifyOptions } from './signing/signature.js';
import { createBundleReport, type BundleReport } from './validate-bundle.js';
import { compareByPath, computeSha256 } from './write-bundle.js';

export interface BundleInspection extends BundleReport {
  /** Of the bundle's bytes, as a catalog lists it. */
  sha256: string;
  size: number;
  files: { path: string; size: number; executable: boolean; sha256: string }[];
  signature: Verification;
}

/**
 * Returns a bundle's files, its manifest and its signature status.
 *
 * @throws BundleError if the archive cannot be read. A bad manifest or signature is in the result.
 */
export async function inspectBundle(
  bytes: Uint8Array,
  options: VerifyOptions & ReaderOptions = {},
): Promise<BundleInspection> {
  const bundle = await readBundle(bytes);
  const files = bundle.files
    .map(({ path, data, executable }) => ({ path, size: data.length, executable, sha256: computeSha256(data) }))
    .sort(compareByPath);
  return { ...(await createBundleReport(bundle, options)), sha256: computeSha256(bytes), size: bytes.length, files };
}
