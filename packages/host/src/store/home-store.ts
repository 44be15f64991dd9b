import { join } from 'node:path';
import type { Log } from '@dev3d/guest/protocol/log';
import type { HostPaths } from '../api/paths.js';
import type { HostStore } from '../api/store.js';
import { withEncryption, type EncryptionOptions } from './encryption/encrypted-store.js';
import { withFileMigration } from './file-migration/migrating-store.js';
import { createSqliteStore } from './sqlite-store.js';

/** Creates the default store of a home. Files are migrated through the encryption, so no secret is copied in plaintext. */
export function createHomeStore(
  { storeDir }: Pick<HostPaths, 'storeDir'>,
  options: EncryptionOptions,
  log?: Log,
): HostStore {
  const database = createSqliteStore({ path: join(storeDir, 'store.db') });
  return withFileMigration(withEncryption(database, options), storeDir, log);
}
