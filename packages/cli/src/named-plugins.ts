import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { InvalidArgumentError } from '@commander-js/extra-typings';
import { resolvePathArgument } from './path-arguments.js';

/** Resolves `text` to a file or directory, or else to a package in a `node_modules` at or above the cwd. */
export function resolvePluginPath(text: string): string {
  const packages = /^[@\w]/.test(text) ? (createRequire(resolve('x')).resolve.paths(text) ?? []) : [];
  const found = [resolvePathArgument(text), ...packages.map((directory) => join(directory, text))].find((path) =>
    existsSync(path),
  );
  if (found !== undefined) return found;
  throw new InvalidArgumentError(
    `There is no file, directory or package at ${resolvePathArgument(text)}. Does it need a build?`,
  );
}
