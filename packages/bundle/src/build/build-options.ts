export interface BuildOptions {
  /** The plugin's directory. */
  directory: string;
  /** The entry module, relative to `directory`. */
  entry: string;
  outDir: string;
  /** Modules that resolve without being installed, as specifier and CommonJS source text. */
  modules?: Record<string, string>;
  /**
   * For an entry written for another host: a CommonJS script that runs first. It exports `modules`, which provides
   * these imports by specifier, and `adapt(namespace)`, whose result replaces the entry's namespace.
   */
  adapter?: { source: string; modules: string[] };
  /** The plugin is a single file. It may import scripts from `directory`, but no data files. */
  isSingleFile?: boolean;
  /** Defaults to 60,000. Time spent queued behind other builds does not count. */
  timeoutMs?: number;
}
