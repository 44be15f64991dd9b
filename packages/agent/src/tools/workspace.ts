import { homedir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';
import type { PluginHost } from '@dev3d/host';
import { resolveNativeRealPath } from '@dev3d/utils/native-real-path';
import { containsPath } from '@dev3d/utils/paths';

/** Used for deny rules, because some file systems ignore case. */
const containsPathIgnoringCase = (directory: string, path: string): boolean =>
  containsPath(directory.toLowerCase(), path.toLowerCase());

/** The deny rules below would miss a Windows short name, and a write would follow a dangling symlink anywhere. */
const resolveCheckedPath = (path: string): string => resolveNativeRealPath(path, { danglingSymlink: 'throw' });

/** The directory that the built-in tools are confined to. */
export class Workspace {
  readonly #host: PluginHost;

  constructor(
    host: PluginHost,
    readonly root = host.paths.workspaceRoot,
  ) {
    this.#host = host;
  }

  /** Returns the real path of `path`, or throws if it may not be read. */
  resolveReadable(path: string): string {
    const { workspaceRoot } = this.#host.paths;
    if (containsPath(workspaceRoot, resolveCheckedPath(homedir()))) {
      throw new Error(
        `The workspace ${workspaceRoot} contains the user's home directory, so the file tools are disabled. Choose a project directory as the workspace (--workspace).`,
      );
    }
    const realPath = resolveCheckedPath(resolve(this.root, path));
    if (!containsPath(resolveCheckedPath(this.root), realPath)) {
      throw new Error(`"${path}" leads outside the workspace. Give a path inside it, relative to its root.`);
    }
    if (this.isHidden(realPath)) throw new Error(`"${path}" is in dev3d's own directory, which no tool may use.`);
    return realPath;
  }

  /** Whether a real path is in the dev3d home. Its `workspace` directory contains user files only. */
  isHidden(realPath: string): boolean {
    const { home } = this.#host.paths;
    return containsPathIgnoringCase(home, realPath) && !containsPath(join(home, 'workspace'), realPath);
  }

  /** Returns the real path of `path`, or throws if it may not be written. Files that dev3d or git execute may not. */
  resolveWritable(path: string): string {
    const realPath = this.resolveReadable(path);
    const { pluginsDirs, installDir } = this.#host.paths;
    const plugins = [
      ...pluginsDirs,
      installDir,
      ...this.#host.records().map(({ directory }) => resolveCheckedPath(directory)),
    ];
    if (plugins.some((directory) => containsPathIgnoringCase(directory, realPath))) {
      throw new Error(`"${path}" is in a plugins directory, which no tool may change.`);
    }
    if (/(?:^|[\\/])\.git(?:$|[\\/])/i.test(realPath))
      throw new Error(`"${path}" is git's own, which no tool may change.`);
    return realPath;
  }

  /** Returns a real path relative to the workspace root, as tool results display it. */
  toRelativePath(realPath: string): string {
    return relative(resolveCheckedPath(this.root), realPath).replaceAll(sep, '/');
  }

  within(path: string): Workspace {
    return new Workspace(this.#host, this.resolveReadable(path));
  }
}
