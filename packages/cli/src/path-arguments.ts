import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { InvalidArgumentError } from '@commander-js/extra-typings';
import { isPluginScript } from '@dev3d/core/internal';

/** Resolves a path argument to an absolute path. Expands `~`, which shells leave as is in `--read=~/notes`. */
export function resolvePathArgument(text: string): string {
  // An unset shell variable would otherwise resolve to the current directory.
  if (text === '') throw new InvalidArgumentError('The path is empty. Write "." for the current directory.');
  return resolve(text.replace(/^~(?=$|[\\/])/, homedir));
}

export function parseExistingDirectory(text: string): string {
  const path = resolvePathArgument(text);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  throw new InvalidArgumentError(`There is no directory at ${path}.`);
}

/** Accepts an existing directory or single-file plugin. */
export function parseExistingPath(text: string): string {
  return isPluginScript(text) && existsSync(resolvePathArgument(text))
    ? resolvePathArgument(text)
    : parseExistingDirectory(text);
}
