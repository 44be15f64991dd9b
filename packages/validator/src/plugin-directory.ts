import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { getErrorCode } from '@dev3d/utils/errors';
import { createFileDiagnostic, type Finding } from './diagnostics/findings.js';
import { JSON_LIMITS, createSizeFinding } from './json/limits.js';
import { readJson, type JsonResult } from './json/read-json.js';

/** Linux's PATH_MAX. Normalizing a path, and listing its ancestors, takes time that is quadratic in its length. */
export const MAX_PATH_LENGTH = 4_096;

export type FileState = 'file' | 'missing' | 'unreadable' | 'not-a-file' | 'outside';

const isNotFoundError = (error: unknown) => getErrorCode(error) === 'ENOENT' || getErrorCode(error) === 'ENOTDIR';

/** A format reader's only file system access. Records in `inputs` every path that a result depends on. */
export class PluginDirectory {
  readonly inputs = new Set<string>();
  /** Absolute. */
  readonly root: string;
  private readonly contents = new Map<string, Uint8Array | Omit<Finding, 'path'>>();
  private readonly jsonResults = new Map<string, JsonResult>();

  /** `directory` is as the caller wrote it, which is how diagnostics name its files. */
  constructor(readonly directory: string) {
    this.root = resolve(directory);
  }

  /** Returns the path of `name` as diagnostics show it. */
  getDisplayPath(name: string): string {
    return join(this.directory, name);
  }

  readManifestJson(name: string): JsonResult {
    let result = this.jsonResults.get(name);
    if (!result) {
      const file = this.getDisplayPath(name);
      const bytes = this.getContent(name);
      result =
        bytes instanceof Uint8Array
          ? readJson(bytes, file)
          : { ok: false, diagnostics: [createFileDiagnostic(file, bytes)] };
      this.jsonResults.set(name, result);
    }
    return result;
  }

  /** Whether anything has this name, readable or not. */
  has(name: string): boolean {
    const content = this.getContent(name);
    return content instanceof Uint8Array || content.code !== 'manifest-missing';
  }

  /** Empty for a file that cannot be read. */
  text(name: string): string {
    const content = this.getContent(name);
    return content instanceof Uint8Array ? new TextDecoder().decode(content) : '';
  }

  /** Returns the names in the subdirectory `name`, or none if it cannot be listed or is outside the plugin. */
  listEntries(name: string): string[] {
    const path = join(this.root, name);
    this.inputs.add(path);
    try {
      return this.probe(name) === 'not-a-file' ? readdirSync(path) : [];
    } catch {
      return [];
    }
  }

  /** Returns the state of the relative path `name` after resolving symlinks. */
  probe(name: string): FileState {
    if (name.length > MAX_PATH_LENGTH) return 'missing';
    const path = join(this.root, name);
    for (let ancestor = path; ancestor.length > this.root.length; ancestor = dirname(ancestor))
      this.inputs.add(ancestor);
    try {
      const realPath = realpathSync.native(path);
      // A real path that equals the written one has no link on it, so it cannot have left the directory.
      if (realPath !== path) {
        this.inputs.add(realPath);
        const relativePath = relative(realpathSync.native(this.root), realPath);
        if (relativePath.split(sep)[0] === '..' || isAbsolute(relativePath)) return 'outside';
      }
      return statSync(realPath).isFile() ? 'file' : 'not-a-file';
    } catch (error) {
      return isNotFoundError(error) ? 'missing' : 'unreadable';
    }
  }

  private getContent(name: string): Uint8Array | Omit<Finding, 'path'> {
    const content = this.contents.get(name) ?? this.readFileBytes(name);
    this.contents.set(name, content);
    return content;
  }

  private readFileBytes(name: string): Uint8Array | Omit<Finding, 'path'> {
    const path = join(this.root, name);
    this.inputs.add(path);
    try {
      // Checks the file type first, because reading a pipe or a device can block forever.
      const stats = statSync(path);
      if (stats.isFile())
        return stats.size > JSON_LIMITS.bytes ? createSizeFinding(JSON_LIMITS.bytes) : readFileSync(path);
      const cause = `${name} is ${stats.isDirectory() ? 'a directory' : 'a pipe, socket or device'}, not a file.`;
      return { code: 'manifest-unreadable', cause, mend: 'Replace it with a JSON file.' };
    } catch (error) {
      if (isNotFoundError(error)) {
        return {
          code: 'manifest-missing',
          cause: `${name} does not exist.`,
          mend: 'Create it, or name the directory that contains it.',
        };
      }
      const cause = `${name} cannot be read (${getErrorCode(error) ?? 'unknown error'}).`;
      return { code: 'manifest-unreadable', cause, mend: 'Check its permissions, and any link that leads to it.' };
    }
  }
}
