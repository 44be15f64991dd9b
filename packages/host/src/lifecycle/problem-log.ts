import type { CreateLog } from '../api/log.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import { listWarnings } from '../registry/records.js';

/** Logs the warnings and the error of an instance that is not disabled. */
export function logPluginProblems(plugin: PluginInstance, createLog: CreateLog): void {
  if (plugin.status === 'disabled') return;
  const log = createLog(`plugin:${plugin.manifest.id}`);
  for (const warning of listWarnings(plugin))
    log('warn', warning, { code: 'plugin-warning', message: 'The plugin has a warning.', details: {} });
  if (plugin.error !== undefined)
    log('error', plugin.error, { code: 'plugin-error', message: 'The plugin is in error.', details: {} });
}
