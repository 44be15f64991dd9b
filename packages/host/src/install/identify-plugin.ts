import type { PluginReport } from '@dev3d/validator';
import type { PluginHostOptions } from '../api/options.js';
import { resolvePaths } from '../api/paths.js';
import { LimitSettings } from '../registry/limit-settings.js';
import { createSandboxCapabilityCache } from '../sandbox/capability-cache.js';

/**
 * Like the validator's `readPlugin`, but also resolves an id and version that are declared in code. That code is imported
 * in a sandbox with no access, and is not activated. No other plugin's code runs.
 *
 * @example
 * const { bytes, fileName } = await pack('plugins/notes', { read: identifyPlugin });
 */
export async function identifyPlugin(
  path: string,
  options: Pick<PluginHostOptions, 'home' | 'sandboxLayer' | 'limits'> = {},
): Promise<PluginReport> {
  const report = (await import('@dev3d/validator')).readPlugin(path);
  if (!report.manifest?.foreign?.identityOpen) return report;
  const { resolveIdentity } = await import('../registry/identify.js');
  const paths = resolvePaths(options);
  return resolveIdentity(report, {
    paths,
    limits: new LimitSettings(options).hostLimits,
    getSandboxCapabilities: createSandboxCapabilityCache(paths.cacheDir, options),
  });
}
