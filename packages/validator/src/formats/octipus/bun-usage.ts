import { posix } from 'node:path';
import type { PluginDirectory } from '../../plugin-directory.js';

const MAX_SCANNED_FILES = 200;
const BUN_USAGE = /(?<![\w$.])Bun\.[a-zA-Z$]\w*|(?<=\b(?:from|import|require)[ (]{1,2}['"])bun(?::\w+)?(?=['"])/;
const BUN_DETECTION = /typeof Bun\b|versions\.bun\b/;
const RELATIVE_IMPORT = /\b(?:from|import|require)[ (]{1,2}['"](\.\.?\/[^'"\n]{1,200})['"]/g;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*).*/gm;

function resolveImport(directory: PluginDirectory, importer: string, specifier: string): string | undefined {
  const path = posix.join(posix.dirname(importer), specifier);
  if (path.startsWith('..')) return undefined;
  const candidates = [
    path,
    path.replace(/js$/, 'ts'),
    `${path}.ts`,
    `${path}.js`,
    `${path}/index.ts`,
    `${path}/index.js`,
  ];
  return candidates.find((candidate) => directory.probe(candidate) === 'file');
}

/** Finds a use of Bun's API in `entry` or its relative imports, except in a file that first tests for Bun. */
export function findBunUsage(directory: PluginDirectory, entry: string): { file: string; usage: string } | undefined {
  const files = new Set([entry]);
  for (const file of files) {
    const source = directory.text(file).replace(COMMENT_LINE, '');
    const [usage] = BUN_USAGE.exec(source) ?? [];
    if (usage !== undefined && !BUN_DETECTION.test(source)) return { file, usage };
    for (const [, specifier = ''] of source.matchAll(RELATIVE_IMPORT)) {
      if (files.size >= MAX_SCANNED_FILES) break;
      files.add(resolveImport(directory, file, specifier) ?? entry);
    }
  }
  return undefined;
}
