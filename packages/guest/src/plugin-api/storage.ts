import { resolve } from 'node:path';
import type { PluginApi } from '@dev3d/core';
import { parseString } from '../protocol/parsers.js';
import { openDatabase } from '../sqlite/database.js';
import type { GuestContext } from './context.js';

export function createStorage(guest: GuestContext): PluginApi['storage'] {
  return {
    sqlite(path) {
      if (path !== ':memory:' && guest.activation.isLocalDataUndeclared) {
        throw new Error(
          'api.storage.sqlite is unavailable: the store is shared among replicas, but a database file is on the disk of one. The operator must set DEV3D_LOCAL_DATA (the option localData) to "shared-volume" or "cache". Otherwise, use api.state.',
        );
      }
      const file =
        path === ':memory:' ? path : resolve(guest.activation.dataDir, parseString(path, "a database's path"));
      const database = openDatabase(file);
      const close = (): void => {
        guest.cleanups.delete(close);
        database.close();
      };
      guest.cleanups.add(close);
      return { ...database, close };
    },
  };
}
