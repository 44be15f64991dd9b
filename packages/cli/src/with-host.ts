import { createPluginHost, type PluginHost, type WaitFor } from '@dev3d/host';
import { dropLogsWhileBlocked } from '@dev3d/host/internal';
import type { GlobalOptions } from './define-command.js';
import { openConfiguredStore } from './open-store.js';
import { printToStderr } from './terminal/output.js';
import { formatLogLine } from './views/logs.js';

interface WithHostOptions {
  /** `eager` starts the code of every enabled plugin. */
  start?: 'eager' | 'lazy';
  /** Which plugin starts to await before the action runs. */
  waitFor?: WaitFor;
  /** Whether to print plugins' log lines during the action. Their errors are on their records either way. */
  pluginLogs?: boolean;
}

/** Loads the plugins selected by the global flags, runs `action`, and always closes the host. */
export async function withHost(
  command: { optsWithGlobals(): GlobalOptions },
  action: (host: PluginHost, flags: GlobalOptions) => void | Promise<void>,
  { start = 'lazy', waitFor, pluginLogs = false }: WithHostOptions = {},
): Promise<void> {
  const flags = command.optsWithGlobals();
  let showPluginLogs = false;
  const host = createPluginHost({
    store: await openConfiguredStore(),
    pluginsDir: flags.plugins,
    plugins: flags.plugin,
    workspaceRoot: flags.workspace,
    readOnly: flags.readOnly,
    start,
    schedules: start === 'eager',
    actor: process.env.DEV3D_ACTOR || process.env.USER || process.env.USERNAME || `uid ${process.getuid?.()}`,
    log: dropLogsWhileBlocked(process.stderr, (entry) => {
      const { level, scope } = entry;
      const isVisible = scope === 'host' ? level === 'warn' || level === 'error' : showPluginLogs && level !== 'debug';
      if (isVisible || flags.verbose) printToStderr([formatLogLine(entry)]);
    }),
  });
  try {
    await host.load({ waitFor });
    showPluginLogs = pluginLogs;
    await action(host, flags);
  } finally {
    await host.close();
  }
}
