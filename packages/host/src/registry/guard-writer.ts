import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { HostStore } from '../api/store.js';
import { storeGuard } from '../store/tool-guards.js';

/** Stores whether one plugin guards tool calls, in the order of the changes. */
export class GuardWriter {
  pendingWrite: Promise<void> | undefined;

  constructor(private readonly dependencies: { store: HostStore; pluginId: string; directory: string; log: Log }) {}

  write(hasGuard: boolean): void {
    const { store, pluginId, directory, log } = this.dependencies;
    const write = (): Promise<void> => storeGuard(store, pluginId, hasGuard ? directory : undefined);
    this.pendingWrite = (this.pendingWrite?.then(write) ?? write()).catch((error: unknown) => {
      log('warn', `whether it guards tools was not stored: ${getErrorMessage(error)}`);
    });
  }
}
