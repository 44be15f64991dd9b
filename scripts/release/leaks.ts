import { homedir } from 'node:os';
import { findSecret } from '../../packages/bundle/src/pack/secrets.js';

const HOME_PATH = /(?<![\w.])\/(?:home|Users)\/[\w.-]+\//;

/** Windows paths, escaped in a string or not, then compare as the others do. */
const normalizeSlashes = (text: string) => text.replace(/\\+/g, '/');

function containsLocalPath(line: string, directories: string[]): boolean {
  const text = normalizeSlashes(line);
  const isPathBoundary = (before: string) => !/[\w.]$/.test(before);
  return (
    HOME_PATH.test(text) || directories.some((directory) => text.split(directory).slice(0, -1).some(isPathBoundary))
  );
}

/** Returns the locations of credentials and local paths in a package's files, without quoting them. */
export function findLeaks(files: Map<string, Buffer>, checkout: string): string[] {
  const directories = [checkout, homedir()]
    .map((directory) => `${normalizeSlashes(directory)}/`)
    .filter((directory) => directory !== '//');
  return [...files].flatMap(([path, data]) => {
    const secret = findSecret(path, data, path);
    const lines = data.toString().split('\n');
    const line = lines.findIndex((text) => containsLocalPath(text, directories)) + 1;
    return [
      ...(secret ? [`${path}:${secret.line ?? 1} ${secret.message.slice(path.length + 1).split('. ')[0] ?? ''}`] : []),
      ...(line > 0 ? [`${path}:${line} contains a local path`] : []),
    ];
  });
}
