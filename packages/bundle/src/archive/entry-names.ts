import { quoteName, createBundleError, type BundleError } from '../bundle-error.js';
import type { ErrorCode } from '../codes.js';
import { BUNDLE_LIMITS } from './limits.js';

const MAX_SEGMENT_BYTES = 255;
const OS_METADATA_PATH = /(^|\/)(\._[^/]*|\.DS_Store|__MACOSX)(\/|$)/;
/** ASCII segments that do not start with a dot, after an optional `./`. */
const SIMPLE_PATH = /^(?:\.\/)?((?:[\w@-][\w.@-]*\/)*[\w@-][\w.@-]*)$/;
const INVALID_CHARACTER = /[\\\p{Cc}\u202A-\u202E\u2066-\u2069\uFFFD]/u;
const INVALID_ON_WINDOWS = /[<>:"|?*]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i;

export function createEntryError(code: ErrorCode, name: string, reason: string, hint: string): BundleError {
  return createBundleError(code, `archive entry ${quoteName(name)} ${reason}.`, hint);
}

/** Whether `path` is a metadata file that macOS adds to directories and archives. */
export function isOsMetadataFile(path: string): boolean {
  return OS_METADATA_PATH.test(path);
}

/** Returns `name` as a relative path that cannot escape the destination, or '' for the archive's root. */
export function validateEntryPath(name: string): string {
  // Nearly every name is of this form, which needs none of the checks below.
  const isShort = name.length <= MAX_SEGMENT_BYTES;
  const simplePath = isShort && process.platform !== 'win32' ? SIMPLE_PATH.exec(name)?.[1] : undefined;
  if (simplePath !== undefined) return simplePath;

  const repackHint = "Make the archive from inside the plugin's directory.";
  if (/^([/\\]|[a-z]:)/i.test(name))
    throw createEntryError('bundle-absolute-path', name, 'is an absolute path', repackHint);
  if (/(^|[/\\])\.\.([/\\]|$)/.test(name))
    throw createEntryError('bundle-escape', name, 'escapes the plugin directory', repackHint);

  const segments = name.split('/').filter((segment) => segment !== '' && segment !== '.');
  const path = segments.join('/');
  if (INVALID_CHARACTER.test(path)) {
    const reason = 'has a backslash, a control character or bytes that are not UTF-8 in its name';
    throw createEntryError('bundle-name', name, reason, 'Rename it.');
  }
  if (process.platform === 'win32' && INVALID_ON_WINDOWS.test(path)) {
    throw createEntryError('bundle-name', name, 'has a name that Windows does not allow', 'Rename it.');
  }
  const bytes = Buffer.byteLength(path);
  const isTooLong = (segment: string) => Buffer.byteLength(segment) > MAX_SEGMENT_BYTES;
  if (bytes > BUNDLE_LIMITS.pathBytes || (bytes > MAX_SEGMENT_BYTES && segments.some(isTooLong))) {
    const hint = `Keep a path within ${BUNDLE_LIMITS.pathBytes} bytes, and each part within ${MAX_SEGMENT_BYTES}.`;
    throw createEntryError('bundle-name', name, 'has too long a name', hint);
  }
  return path;
}
