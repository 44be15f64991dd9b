import { HostError } from '../api/errors.js';
import type { PluginHostOptions } from '../api/options.js';
import { readEnvironmentVariable } from '../api/paths.js';
import { SANDBOX_LAYERS, type SandboxLayer } from '../api/sandbox-layer.js';
import { isOneOf } from '@dev3d/utils/type-guards';
import { detectSandboxCapabilities, type SandboxCapabilities } from './capabilities.js';
import { withDebugger } from './inspection.js';

/** With `bypassCache`, probes the machine again instead of returning the cached result. */
export type GetSandboxCapabilities = (options?: { bypassCache?: boolean }) => Promise<SandboxCapabilities>;

function resolveSandboxLayer(option: SandboxLayer | undefined): SandboxLayer | undefined {
  const layer = option ?? readEnvironmentVariable('DEV3D_SANDBOX');
  if (layer === undefined || isOneOf(SANDBOX_LAYERS, layer)) return layer;
  throw new HostError(
    'invalid-option',
    `The sandbox layer (DEV3D_SANDBOX) is "${layer}". Use ${SANDBOX_LAYERS.join(', ')}, or leave it unset.`,
  );
}

/** Detects the capabilities at first use. A failed detection is not cached. */
export function createSandboxCapabilityCache(
  cacheDir: string,
  { sandboxLayer, inspectPort }: Pick<PluginHostOptions, 'sandboxLayer' | 'inspectPort'>,
): GetSandboxCapabilities {
  const layer = resolveSandboxLayer(sandboxLayer);
  let detection: Promise<SandboxCapabilities> | undefined;
  return ({ bypassCache = false } = {}) => {
    if (bypassCache) detection = undefined;
    return (detection ??= detectSandboxCapabilities(cacheDir, layer, bypassCache).then(
      (capabilities) => (inspectPort === undefined ? capabilities : withDebugger(capabilities)),
      (error: unknown) => {
        detection = undefined;
        throw error;
      },
    ));
  };
}
