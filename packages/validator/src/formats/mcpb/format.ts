import { COMMON_FOREIGN_POLICIES } from '../foreign-policies.js';
import type { PluginFormat } from '../plugin-format.js';
import { MCPB_MANIFEST, readMcpBundle } from './directory.js';

/** A browser extension's `manifest_version` is a number. */
const DISTINCTIVE_FIELD = /"server"\s*:|"(?:manifest|dxt)_version"\s*:\s*"/;

export const mcpbFormat: PluginFormat = {
  name: 'mcpb',
  detect: {
    // Web applications and browser extensions have a file of the same name. NULs are dropped so that a manifest in
    // UTF-16 is recognised too.
    manifestFile: (directory) => DISTINCTIVE_FIELD.test(directory.text(MCPB_MANIFEST).replaceAll('\0', '')),
    unreadableManifest: (directory) => directory.has(MCPB_MANIFEST) && !directory.readManifestJson(MCPB_MANIFEST).ok,
  },
  read: readMcpBundle,
  runtime: 'mcp',
  policies: COMMON_FOREIGN_POLICIES,
};
