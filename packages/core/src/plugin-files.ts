import { MANIFEST_FILES } from './formats.js';

export { MANIFEST_FILES };

/** The top-level files of a directory, on a disk or in an archive. */
export interface TopLevelFiles {
  has(name: string): boolean;
  text(name: string): string;
}

/** Whether a directory contains a plugin of any format. It does not validate the plugin. */
export function containsPlugin(files: TopLevelFiles): boolean {
  return MANIFEST_FILES.some((name) => files.has(name)) || isPluginPackage(files);
}

const PLUGIN_KEYWORD = /"keywords"\s{0,80}:\s{0,80}\[[^\]]{0,4096}"alisio-plugin"/;

/** Matches the text, so that a package.json with a syntax error is still detected. */
export function isPluginPackage(files: TopLevelFiles): boolean {
  return files.has('package.json') && PLUGIN_KEYWORD.test(files.text('package.json'));
}

/** Whether a file of this name can be a plugin by itself. */
export function isPluginScript(name: string): boolean {
  return /(?<!\.d)\.[cm]?[jt]s$/.test(name);
}
