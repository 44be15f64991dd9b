import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename } from 'node:path';

const MAX_CACHED_MAPS = 8;
/** A build's name is its content's hash, so a parsed map never goes stale. */
const sourceMapCache = new Map<string, SourceMap>();

/** Rewrites the frames of a stack that point into a build, so that they point at its sources. Never throws. */
export function mapStack(text: string, file: string): string {
  try {
    if (!text.includes(basename(file))) return text;
    const map = loadSourceMap(file);
    const frame = new RegExp(`${RegExp.escape(file)}:(\\d+):(\\d+)`, 'g');
    return text.replace(frame, (match, line: string, column: string) => {
      const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
      // The nearest entry may belong to an earlier line, when the frame is in code that the build added.
      if (!('originalSource' in entry) || entry.generatedLine !== Number(line) - 1) return match;
      return `${entry.originalSource}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    });
  } catch {
    return text;
  }
}

function loadSourceMap(file: string): SourceMap {
  const map =
    sourceMapCache.get(file) ?? new SourceMap(JSON.parse(readFileSync(`${file}.map`, 'utf8')) as SourceMapPayload);
  sourceMapCache.delete(file);
  sourceMapCache.set(file, map);
  for (const evictedFile of [...sourceMapCache.keys()].slice(0, -MAX_CACHED_MAPS)) sourceMapCache.delete(evictedFile);
  return map;
}
