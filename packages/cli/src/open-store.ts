import { join } from 'node:path';
import type { HostStore } from '@dev3d/host';
import { CliError } from './cli-error.js';

/** Returns the store that `DEV3D_STORE` names, or undefined for the home's own. Only the former loads pg. */
export async function openConfiguredStore(): Promise<HostStore | undefined> {
  const { DEV3D_STORE: url, DEV3D_STORE_NAMESPACE: namespace } = process.env;
  if (!url) return undefined;
  // The message omits the value, which may contain a password.
  if (!/^postgres(?:ql)?:\/\//.test(url)) {
    throw new CliError(
      'invalid-option',
      'DEV3D_STORE must be a URL such as postgres://user:password@host:5432/database. Unset it to use SQLite in the home.',
    );
  }
  const { createPostgresStore } = await import('@dev3d/store-postgres');
  return createPostgresStore({ url, namespace: namespace || undefined });
}

/** Describes the store that was opened. The location has no credentials or parameters. */
export function describeConfiguredStore(storeDir: string) {
  const { DEV3D_STORE: url, DEV3D_STORE_NAMESPACE: namespace } = process.env;
  if (!url) return { driver: 'sqlite', location: join(storeDir, 'store.db'), namespace: null };
  const { protocol, host, pathname } = new URL(url);
  return { driver: 'postgres', location: `${protocol}//${host}${pathname}`, namespace: namespace || 'default' };
}
