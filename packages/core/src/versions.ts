import { version } from '../package.json';

/** The version that all dev3d packages share, which `engines.dev3d` is compared with. */
export const HOST_VERSION = version;

/** The major version of the plugin contract that this release implements. */
export const API_VERSION = '1';

/** Only the major counts: a host of API 1 runs a plugin for `1`, `1.2` or `1.2.3`. */
export function isCompatibleApiVersion(declared: string): boolean {
  return /^(\d+)(?:\.\d+){0,2}$/.exec(declared.trim())?.[1] === API_VERSION;
}
