import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { HostStore } from '@dev3d/host';
import { CliError } from '../cli-error.js';
import { openConfiguredStore } from '../open-store.js';
import { resolvePathArgument } from '../path-arguments.js';

export const KEY_VARIABLE = 'DEV3D_SIGNING_KEY';

async function createUnloadedHost(store?: HostStore) {
  const { createPluginHost } = await import('@dev3d/host');
  return createPluginHost({ store });
}

/** The key is in the store directory, which no sandboxed plugin can be granted. */
export async function getDefaultKeyFile(): Promise<string> {
  return join((await createUnloadedHost()).paths.storeDir, 'signing-key.pem');
}

export const getPublicKeyFile = (keyFile: string): string => `${keyFile.replace(/\.pem$/, '')}.pub`;

function readKeyFile(file: string, hint: string): string {
  if (!existsSync(file) || statSync(file).isDirectory())
    throw new CliError('key-missing', `There is no key at ${file}. ${hint}`);
  const text = readFileSync(file, 'utf8');
  if (!text.includes('\0')) return text;
  throw new CliError(
    'key-missing',
    `${file} is not UTF-8 text. Save the key as text in UTF-8, rather than UTF-16 or DER.`,
  );
}

/** Reads the private key from `file`, else from the environment, else from the default key file. */
export async function readSigningKey(file: string | undefined): Promise<string> {
  const hint = `Generate one with "dev3d keygen", pass its file after --sign, or put its text in ${KEY_VARIABLE}.`;
  if (file?.includes('PRIVATE KEY'))
    throw new CliError('key-missing', `--sign takes a file. Put a key's text in ${KEY_VARIABLE}.`);
  if (file !== undefined) return readKeyFile(resolvePathArgument(file), hint);
  const environmentKey = process.env[KEY_VARIABLE] ?? '';
  return environmentKey === '' ? readKeyFile(await getDefaultKeyFile(), hint) : environmentKey;
}

/** Accepts an `ed25519:` line, PEM text, or the path of a file that contains either. */
export function readPublicKeyArgument(argument: string): string {
  if (/^\s*(?:ed25519:|-----BEGIN )/.test(argument)) return argument;
  return readKeyFile(resolvePathArgument(argument), 'Pass an "ed25519:" line, or a file that contains one.');
}

/** Reads `keyArguments`. Defaults to the user's own public key and the keys trusted for installs. */
export async function readTrustedKeys(keyArguments: string[] | undefined): Promise<string[]> {
  if (keyArguments) return keyArguments.map(readPublicKeyArgument);
  const ownKeyFile = getPublicKeyFile(await getDefaultKeyFile());
  const host = await createUnloadedHost(await openConfiguredStore());
  const policy = await host.signerPolicy();
  return [...policy.trustedKeys, ...(existsSync(ownKeyFile) ? [readFileSync(ownKeyFile, 'utf8')] : [])];
}
