import { readPlugin, type PluginReport } from '@dev3d/validator';

/** The host's `identifyPlugin`, without loading the host for the plugins that do not need it. */
export async function readAndIdentifyPlugin(path: string): Promise<PluginReport> {
  const report = readPlugin(path);
  return report.manifest?.foreign?.identityOpen ? (await import('@dev3d/host')).identifyPlugin(path) : report;
}
