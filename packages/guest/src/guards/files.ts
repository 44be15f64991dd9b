import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Guards } from '../protocol/messages.js';
import { isRecord } from '@dev3d/utils/type-guards';
import type { Denials } from './denials.js';
import { mergeOverlayListings } from './code-overlay.js';
import { isPlaceholder, replaceContentsOnRename } from './granted-files.js';
import { toPath, type PathAccess } from './path-arguments.js';
import { createPathChecker, type PathDenial } from './paths.js';
import { failCall, mapResult, patchMethod, type Method } from './patch.js';
import { guardSqlite } from './sqlite.js';

/** How each function accesses its leading path arguments. Each name also covers its `Sync` and promise forms. */
const GUARDED_FUNCTIONS: [names: string, ...uses: PathAccess[]][] = [
  ['access stat', 'stat'],
  ['lstat', 'stat-link'],
  ['opendir readdir readFile statfs', 'read'],
  ['readlink', 'read-link'],
  ['appendFile chmod chown mkdtemp truncate utimes writeFile', 'write'],
  ['mkdir', 'write-directory'],
  ['lchown lutimes', 'write-link'],
  ['rm rmdir unlink', 'write-remove-link'],
  ['copyFile', 'read', 'write'],
  ['link', 'write', 'write-link'],
  ['rename', 'write-remove-link', 'write-link'],
];

/** Node's permission model disables these regardless of grants. */
const UNAVAILABLE_FUNCTIONS = ['symlink', 'fchmod', 'fchown', 'futimes'];

const WRITING_FLAGS = fs.constants.O_WRONLY | fs.constants.O_RDWR | fs.constants.O_CREAT | fs.constants.O_TRUNC;

function hasWriteFlag(flags: unknown): boolean {
  return typeof flags === 'number' ? (flags & WRITING_FLAGS) !== 0 : typeof flags === 'string' && /[wa+]/.test(flags);
}

/** Runs `prepare`, which may throw or replace the arguments, before the sync, promise and callback forms of `name`. */
function interceptArguments(name: string, prepare: (args: unknown[]) => unknown[]): void {
  patchMethod(
    fs,
    `${name}Sync`,
    (original) =>
      (...args) =>
        original(...prepare(args)),
  );
  patchMethod(
    fs.promises,
    name,
    (original) =>
      async (...args) =>
        await original(...prepare(args)),
  );
  patchMethod(fs, name, (original) => (...args) => {
    let prepared: unknown[];
    try {
      prepared = prepare(args);
    } catch (error) {
      failCall(args, error);
      return undefined;
    }
    return original(...prepared);
  });
}

/** A placeholder appears not to exist, so the flag `x` must not fail on it. */
function allowExclusiveCreation(guards: Guards): void {
  if (guards.writableFiles.length === 0) return;
  const adjustFlags = (path: unknown, flags: unknown): unknown =>
    typeof flags === 'string' && isPlaceholder(guards, resolve(toPath(path) ?? '')) ? flags.replace('x', '') : flags;
  interceptArguments('open', (args) => (args.length > 1 ? args.with(1, adjustFlags(args[0], args[1])) : args));
  interceptArguments('writeFile', (args) => {
    const [path, , options] = args;
    if (!isRecord(options) || options.flag === undefined) return args;
    return args.with(2, { ...options, flag: adjustFlags(path, options.flag) });
  });
}

function decodeName(name: string | Buffer, encoding: unknown): string {
  return (typeof name === 'string' ? Buffer.from(name, encoding as BufferEncoding) : name).toString();
}

/** A recursive `readdir` follows symlinks inside Node, so entries of ungranted directories are removed afterwards. */
function filterRecursiveListings(isReadable: (directory: string) => boolean): void {
  mapResult('readdir', (entries, [root, options]) => {
    if (!isRecord(options) || !options.recursive) return entries;
    const readableCache = new Map<string, boolean>();
    return (entries as (string | Buffer | fs.Dirent)[]).filter((entry) => {
      const directory =
        entry instanceof fs.Dirent
          ? entry.parentPath
          : join(toPath(root) ?? '', dirname(decodeName(entry, options.encoding)));
      return readableCache.getOrInsertComputed(directory, isReadable);
    });
  });
}

/** Denies access to paths that are not granted, with an error that names the grant command. */
export function guardFiles(guards: Guards, workspaceRoot: string, denials: Denials): void {
  const checkPath = createPathChecker(guards, workspaceRoot);
  const deny = ({ operation, missingPermission, notes }: PathDenial): Error =>
    denials.deny(operation, missingPermission, notes.length > 0 ? notes.join('\n') : undefined);
  const requireAccess = (argument: unknown, use: PathAccess): unknown => {
    const result = checkPath(argument, use);
    if ('missingPermission' in result) throw deny(result);
    return result.argument;
  };
  const checkArguments = (args: unknown[], uses: PathAccess[]): unknown[] =>
    args.map((argument, index) => (uses[index] ? requireAccess(argument, uses[index]) : argument));

  // Applied before the checks, so that they receive checked paths.
  replaceContentsOnRename(guards);
  if (guards.codeOverlay) {
    mergeOverlayListings(guards.codeOverlay);
    allowExclusiveCreation(guards);
  }
  for (const [names, ...uses] of GUARDED_FUNCTIONS)
    for (const name of names.split(' ')) interceptArguments(name, (args) => checkArguments(args, uses));
  interceptArguments('open', (args) => checkArguments(args, [hasWriteFlag(args[1]) ? 'write' : 'read']));
  interceptArguments('cp', (args) => {
    const options = isRecord(args[2]) ? args[2] : undefined;
    if (!options?.dereference) return checkArguments(args, ['read', 'write']);
    // Node copies a tree natively, past the other guards, but it does call `filter`.
    const pluginFilter = (options.filter ?? (() => true)) as Method;
    const filter = (from: string, to: string): unknown => requireAccess(from, 'read') && pluginFilter(from, to);
    return checkArguments(args, ['read', 'write']).with(2, { ...options, filter });
  });
  for (const name of UNAVAILABLE_FUNCTIONS) {
    interceptArguments(name, () => {
      throw denials.deny(`fs.${name}, which Node turns off in a sandbox`, { kind: 'trust' });
    });
  }
  for (const name of ['watch', 'openAsBlob'])
    patchMethod(
      fs,
      name,
      (original) =>
        (...args) =>
          original(...checkArguments(args, ['read'])),
    );
  patchMethod(fs, 'existsSync', (original) => (path) => {
    const result = checkPath(path, 'stat');
    if ('argument' in result) return original(result.argument);
    // `existsSync` cannot throw, and `false` may be wrong for a project file, so the denial is logged.
    if (result.inWorkspace) deny(result);
    return false;
  });
  guardSqlite(requireAccess);
  filterRecursiveListings((directory) => 'argument' in checkPath(directory, 'read'));
}
