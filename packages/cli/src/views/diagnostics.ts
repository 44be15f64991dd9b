import { readFileSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import type { Diagnostic } from '@dev3d/core';
import { formatDiagnostic } from '@dev3d/validator';
import { formatCodeFrame } from '../terminal/code-frame.js';
import { styled, type Line } from '../terminal/text.js';

/** Exceeds the manifest size limit, so that every manifest that was parsed gets a code frame. */
const MAX_CODE_FRAME_FILE_BYTES = 8 * 2 ** 20;

function readLines(file: string): string[] {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_CODE_FRAME_FILE_BYTES) return [];
    return new TextDecoder().decode(readFileSync(file)).split(/\r\n?|\n/);
  } catch {
    // The diagnostic itself says why the file cannot be read.
    return [];
  }
}

/** Returns a relative path if `file` is under the current directory. */
function toDisplayPath(file: string): string {
  const path = relative('.', file);
  return path === '' || path.startsWith('..') ? file : path;
}

/** Formats each diagnostic as its location, message and code frame, followed by an empty line. */
export function formatDiagnostics(diagnostics: Diagnostic[]): Line[] {
  const linesByFile = new Map<string, string[]>();
  const formatFrame = ({ file, line, column }: Diagnostic): Line[] => {
    if (file === undefined || line === undefined) return [];
    const lines = linesByFile.get(file) ?? readLines(file);
    linesByFile.set(file, lines);
    return formatCodeFrame(lines, line, column ?? 1);
  };
  return diagnostics.flatMap((diagnostic) => {
    const text = formatDiagnostic({ ...diagnostic, file: diagnostic.file && toDisplayPath(diagnostic.file) });
    const [heading = '', ...message] = text.split('\n');
    return [
      styled(diagnostic.severity === 'error' ? 'red' : 'yellow', heading),
      ...message,
      ...formatFrame(diagnostic),
      '',
    ];
  });
}
