import type { Log } from '@dev3d/guest/protocol/log';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { PluginIndex } from '../discovery/plugin-index.js';

const SAVE_DELAY_MS = 5_000;

/** Saves the plugin index, one write at a time. The index is only a cache, so a failure is logged and not thrown. */
export class IndexSaver {
  #timer: NodeJS.Timeout | undefined;
  #lastSave: Promise<void> = Promise.resolve();

  constructor(private readonly dependencies: { index: PluginIndex; log: Log }) {}

  /** A save writes every plugin's entry, so the changes of several transitions share one. */
  scheduleSave(): void {
    this.#timer ??= setTimeout(() => void this.save(), SAVE_DELAY_MS).unref();
  }

  save(): Promise<void> {
    const { index, log } = this.dependencies;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#lastSave = this.#lastSave
      .then(() => index.save())
      .catch((error: unknown) => {
        log('warn', `the index was not saved, so the next start will be slower: ${getErrorMessage(error)}`);
      });
    return this.#lastSave;
  }
}
