import { shouldTestWith } from './prerequisites.js';

/** Arguments with which each layer's executable exits with 0 where the kernel allows its namespaces. */
const TRIAL_COMMANDS = {
  bubblewrap: ['bwrap', '--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'],
  unshare: ['unshare', '-rnpf', '--kill-child', 'true'],
};

/** Asks the system and not the host's probe, so that tests can check the probe. The slow tier requires every layer. */
export function isLayerAvailable(layer) {
  if (layer === 'none') return true;
  const [executable, ...args] = TRIAL_COMMANDS[layer];
  return process.platform === 'linux' && shouldTestWith(executable, args);
}

/** The layer that a host with no `sandboxLayer` option must use. */
export const EXPECTED_LAYER = process.env.DEV3D_SANDBOX || ['bubblewrap', 'unshare', 'none'].find(isLayerAvailable);
