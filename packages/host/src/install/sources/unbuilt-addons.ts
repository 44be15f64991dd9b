import { globSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Returns a warning for each package in `directory` whose addon only its install script would build or download. */
export function listUnbuiltAddonWarnings(directory: string): string[] {
  return globSync('node_modules/{*,@*/*}/binding.gyp', { cwd: directory })
    .map((path) => join(directory, dirname(path)))
    .filter((packageDirectory) => globSync('**/*.node', { cwd: packageDirectory }).length === 0)
    .map(
      (packageDirectory) =>
        `Its package ${basename(packageDirectory)} has an addon that an install script builds, and no install script runs. If the server needs it, install the server yourself, and add it as: node <script>`,
    );
}
