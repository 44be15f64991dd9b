import type { PluginReport } from '@dev3d/validator';

export interface ReaderOptions {
  /**
   * Replaces the validator's `readPlugin`. A plugin that declares its id in code is identified by its package name,
   * unless this is `identifyPlugin` of `@dev3d/host`, which runs the code in a sandbox.
   */
  read?: (path: string) => PluginReport | Promise<PluginReport>;
}
