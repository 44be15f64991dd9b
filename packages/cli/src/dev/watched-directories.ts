import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, sep } from 'node:path';

const IGNORED_DIRECTORIES = new Set(['node_modules', '.git', '.hg', '.svn', '.jj', '.idea', '.vscode', 'coverage']);

function readDependencyNames(directory: string): string[] {
  try {
    const text = new TextDecoder().decode(readFileSync(join(directory, 'package.json')));
    const { dependencies, devDependencies } = JSON.parse(text) as Record<string, object | undefined>;
    return Object.keys({ ...dependencies, ...devDependencies });
  } catch {
    // The build reports a package.json that it cannot read.
    return [];
  }
}

/** Lists dependencies that are symlinked from outside `node_modules`, such as other packages of a monorepo. */
function listLinkedPackages(directory: string): string[] {
  const { resolve } = createRequire(join(directory, 'package.json'));
  return readDependencyNames(directory).flatMap((name) => {
    const modulesDirectory = resolve.paths(name)?.find((modules) => existsSync(join(modules, name)));
    const realPath = modulesDirectory && realpathSync.native(join(modulesDirectory, name));
    // The host provides the SDK, so it is not watched.
    return realPath && !realPath.split(sep).includes('node_modules') && !name.startsWith('@dev3d/') ? realPath : [];
  });
}

function listSubdirectories(directory: string): string[] {
  try {
    return readdirSync(directory, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !IGNORED_DIRECTORIES.has(entry.name))
      .map(({ name }) => join(directory, name));
  } catch {
    // The directory was deleted during the listing; its parent's watcher reports that.
    return [];
  }
}

/** Yields the directories that may contain the plugin's sources, breadth first. */
export function* listSourceDirectories(pluginDirectory: string, excludedDirectory: string): Generator<string> {
  const directories = new Set([pluginDirectory]);
  for (const root of directories) for (const linked of listLinkedPackages(root)) directories.add(linked);
  for (const directory of directories) {
    yield directory;
    for (const subdirectory of listSubdirectories(directory))
      if (subdirectory !== excludedDirectory) directories.add(subdirectory);
  }
}
