// Node runs this file before `npm run setup`, so it imports only built-in modules and types.
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Package } from './packages.js';

/** Returns the project directory and the packages that the command line names. Exits with status 2 if it is invalid. */
export function parseTarballArguments(all: Package[]): { project: string; packages: Package[] } {
  function exitWithUsage(cause: string): never {
    const names = all.map(({ directory }) => basename(directory)).join(', ');
    console.error(`${cause}\nUsage: npm run tarballs -- <project directory> [package]...\nThe packages are ${names}.`);
    process.exit(2);
  }

  const [projectArgument = exitWithUsage('Name the directory of your project.'), ...names] = process.argv.slice(2);
  // npm runs a script in the checkout's root, wherever the path was typed.
  const project = resolve(process.env.INIT_CWD ?? '', projectArgument);
  if (!existsSync(join(project, 'package.json')))
    exitWithUsage(`${project} has no package.json. Run "npm init" there.`);

  const packages = names.map(
    (name) =>
      all.find(({ directory, manifest }) => [basename(directory), manifest.name].includes(name)) ??
      exitWithUsage(`There is no package "${name}".`),
  );
  return { project, packages: packages.length > 0 ? packages : all };
}
