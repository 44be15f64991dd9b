import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isPluginScript } from '@dev3d/core/internal';
import { getErrorMessage } from '@dev3d/utils/errors';
import { HostError } from '../../api/errors.js';
import type { InstallSource } from '../../api/installer.js';
import { parseGitSource } from './parse-git-source.js';

/** An id in a catalog of npm packages. */
const SCOPED_NAME = /^@[\w.-]+\/[\w.-]+$/;
const PATH_PATTERN = /^[.~]|[\\/]|\.(?:tar\.gz|tgz|mcpb|dxt)$/;

/** Splits at the first separator after the first character, since a scoped name begins with `@`. */
function splitOnce(text: string, separator: string): [string, string | undefined] {
  const index = text.indexOf(separator, 1);
  return index === -1 ? [text, undefined] : [text.slice(0, index), text.slice(index + 1) || undefined];
}

function parseFileUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw new HostError(
      'invalid-source',
      `${url} is not a valid file URL (${getErrorMessage(error)}). Write file:///<absolute path>, or the path itself.`,
    );
  }
}

/**
 * Parses a source in the syntax of `dev3d install`. A bare id is never treated as a directory, so a directory with the
 * same name cannot shadow the catalog's plugin.
 */
export function parseSource(input: string): InstallSource {
  const text = input.trim();
  if (text === '')
    throw new HostError('invalid-source', 'The source is empty. Specify a bundle, a directory or an id.');
  if (text.startsWith('npm:')) {
    const [name, range] = splitOnce(text.slice('npm:'.length), '@');
    return { kind: 'npm', name, range };
  }
  const gitSource = parseGitSource(text);
  if (gitSource) return { kind: 'git', ...gitSource };
  if (text.startsWith('file://')) return { kind: 'path', path: parseFileUrl(text) };
  if (/^\w+:\/\//.test(text)) {
    const [url, fragment] = splitOnce(text, '#');
    return { kind: 'url', url, sha256: fragment?.replace(/^sha256=/, '') };
  }
  const [id, range] = splitOnce(text, '@');
  const mayBeFile = !id.includes('.') || isPluginScript(id);
  const isPath = SCOPED_NAME.test(id) ? existsSync(text) : PATH_PATTERN.test(text) || (mayBeFile && existsSync(text));
  if (isPath) return { kind: 'path', path: text };
  return { kind: 'catalog', id, range: range === 'latest' ? undefined : range };
}
