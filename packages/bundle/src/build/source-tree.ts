import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import stripJsonComments from 'strip-json-comments';
import { isRecord } from '@dev3d/utils/type-guards';
import { statIfPresent } from '@dev3d/utils/file-stats';
import { resolveNativeRealPath } from '@dev3d/utils/native-real-path';
import { isInside } from '../paths.js';
import { BuildProblem } from './build-problem.js';

const MAX_MEGABYTES = 64;
const MAX_FILES = 20_000;

export type JsonObject = Partial<Record<string, unknown>>;

/** A real directory that relative imports may not leave: the plugin's, or one package's. */
export interface Root {
  dir: string;
  /** The name that the package was imported by. The plugin's directory has none. */
  packageName?: string;
}

export interface SourceFile {
  /** With links resolved. */
  path: string;
  root: Root;
}

interface ResolvedPackage {
  root: Root;
  /** Its path in a node_modules directory, which may be a symlink. */
  installedPath: string;
}

/**
 * The files that one build may read. A build processes untrusted code outside the sandbox, so this class confines,
 * counts and records every read.
 */
export class SourceTree {
  readonly own: Root;
  /** Every path that the result depends on, present or not. */
  readonly inputs = new Set<string>();
  readonly packages = new Map<string, Root>();
  readonly #jsonCache = new Map<string, JsonObject | undefined>();
  readonly #protectedDirectories: string[];
  #totalBytes = 0;
  readonly #readPaths = new Set<string>();
  readonly #resolvedPackages = new Map<Root, Map<string, ResolvedPackage>>();

  /** No package may contain the plugin or `outDir`: such a directory is the application or a home, not a dependency. */
  constructor(directory: string, outDir?: string) {
    const resolvePath = (path: string): string => resolveNativeRealPath(path, { danglingSymlink: 'keep' });
    this.own = { dir: resolvePath(directory) };
    this.#protectedDirectories = outDir === undefined ? [this.own.dir] : [this.own.dir, resolvePath(outDir)];
    for (const name of ['package.json', 'tsconfig.json']) this.inputs.add(join(this.own.dir, name));
  }

  /** Returns the file at `path`, if it exists. `specifier` is the import that error messages quote. */
  file(root: Root, path: string, specifier: string): SourceFile | undefined {
    if (!isInside(root.dir, path)) throw createOutsideError(root, specifier);
    const stats = statIfPresent(path);
    if (stats?.isDirectory()) return undefined;
    if (stats || root === this.own) this.inputs.add(path);
    if (!stats) return undefined;
    const realPath = realpathSync.native(path);
    if (!isInside(root.dir, realPath)) throw createOutsideError(root, specifier, ' through a link');
    if (!stats.isFile())
      throw new BuildProblem('build-file-type', `"${specifier}" is not a regular file.`, 'Replace it with one.');
    this.inputs.add(realPath);
    return { path: realPath, root };
  }

  read({ path }: SourceFile): string {
    if (!this.#readPaths.has(path)) this.#totalBytes += statSync(path).size;
    this.#readPaths.add(path);
    if (this.#totalBytes > MAX_MEGABYTES * 2 ** 20 || this.#readPaths.size > MAX_FILES) {
      const cause = `The plugin imports more than ${MAX_MEGABYTES} MB or ${MAX_FILES} files of code.`;
      throw new BuildProblem('build-too-large', cause, 'Import less, or read large data from a file at run time.');
    }
    return new TextDecoder().decode(readFileSync(path));
  }

  /** A package.json or tsconfig.json, if there is one. */
  json(root: Root, path: string, specifier = basename(path)): JsonObject | undefined {
    if (!this.#jsonCache.has(path) || !isInside(root.dir, path)) {
      const file = this.file(root, path, specifier);
      this.#jsonCache.set(path, file && parseObject(this.read(file), path));
    }
    return this.#jsonCache.get(path);
  }

  /** The package.json that governs a file. One above the file's root does not count. */
  findPackageScope({ path, root }: SourceFile): { dir: string; manifest: JsonObject } | undefined {
    for (let dir = dirname(path); ; dir = dirname(dir)) {
      const manifest = this.json(root, join(dir, 'package.json'));
      if (manifest) return { dir, manifest };
      if (dir === root.dir) return undefined;
    }
  }

  /** Resolves the package `name` from `importer` with Node's node_modules lookup. */
  findPackage(name: string, importer: SourceFile): Root | undefined {
    for (let dir = dirname(importer.path); ; dir = dirname(dir)) {
      const installed = join(dir, 'node_modules', name);
      const manifestPath = join(installed, 'package.json');
      const found = statIfPresent(manifestPath) !== undefined;
      if (found || importer.root === this.own) this.inputs.add(manifestPath);
      if (found) {
        const root = this.#registerPackage(name, realpathSync.native(installed));
        this.getResolvedPackages(importer.root).set(name, { root, installedPath: installed });
        return root;
      }
      if (dir === dirname(dir)) return undefined;
    }
  }

  /** Returns the packages that `findPackage` has resolved from the files of `root`, by name. */
  getResolvedPackages(root: Root): Map<string, ResolvedPackage> {
    return this.#resolvedPackages.getOrInsertComputed(root, () => new Map());
  }

  #registerPackage(name: string, dir: string): Root {
    if (dir === this.own.dir) return this.own;
    const root = this.packages.get(dir) ?? { dir, packageName: name };
    if (!isInside(this.own.dir, dir) && !this.#isRealPackage(root, name)) {
      const cause = `node_modules/${name} is a link to a directory that is not the package "${name}".`;
      throw new BuildProblem(
        'build-outside',
        cause,
        "Install the package, or move the code into the plugin's directory.",
      );
    }
    this.packages.set(dir, root);
    return root;
  }

  #isRealPackage(root: Root, name: string): boolean {
    if (this.#protectedDirectories.some((dir) => isInside(root.dir, dir))) return false;
    // An installed package may have an alias. A linked one, such as a workspace package, must declare `name`.
    const [grandparent, parent] = dirname(root.dir).split(sep).slice(-2);
    if (parent === 'node_modules' || (grandparent === 'node_modules' && parent?.startsWith('@'))) return true;
    return this.json(root, join(root.dir, 'package.json'))?.name === name;
  }
}

export function createOutsideError(root: Root, specifier: string, suffix = ''): BuildProblem {
  const boundary = root.packageName === undefined ? "the plugin's directory" : `the package "${root.packageName}"`;
  const hint = 'A plugin may import only its own files, and installed packages by their names.';
  return new BuildProblem('build-outside', `"${specifier}" leads outside ${boundary}${suffix}.`, hint);
}

function parseObject(text: string, path: string): JsonObject {
  try {
    const value: unknown = JSON.parse(stripJsonComments(text, { trailingCommas: true }).trimEnd() || '{}');
    return isRecord(value) ? value : {};
  } catch (error) {
    const cause = `${basename(path)} is not valid JSON: ${(error as Error).message}.`;
    throw new BuildProblem('build-config', cause, 'Correct the file.', path);
  }
}
