import { sep } from 'node:path';

/** A PEM file, or a service account's JSON key. Source code that only mentions the header does not match. */
const PRIVATE_KEY = /(?:^|"private_key":\s{0,9}")-----BEGIN [A-Z ]{0,20}PRIVATE KEY/m;

/** Whether a file stores credentials, by its `text` or by any of its `paths` (a symlink has two). */
export async function isCredentialFile(paths: string[], text: string): Promise<boolean> {
  const { findCredentialFile } = await import('@dev3d/bundle');
  const data = Buffer.from(text);
  return PRIVATE_KEY.test(text) || paths.some((path) => findCredentialFile(path.replaceAll(sep, '/'), data));
}
