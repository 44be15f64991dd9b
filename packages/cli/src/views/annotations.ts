import { relative, sep } from 'node:path';
import type { Diagnostic } from '@dev3d/core';
import { writeEscapedText } from '../terminal/output.js';
import { escapeSingleLine } from '../terminal/text.js';

export const ANNOTATIONS_HELP = 'also print each problem as a GitHub Actions annotation';

const escapeData = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => escapeData(text).replace(/[:,]/g, encodeURIComponent);

function formatAnnotation({ severity, code, message, file, line, column }: Diagnostic): string {
  // GitHub resolves the path from the repository root, regardless of the step's working directory.
  const path = file && relative(process.env.GITHUB_WORKSPACE ?? '.', file).replaceAll(sep, '/');
  const properties = Object.entries({ file: path, line, col: column, title: code })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${severity} ${properties.join(',')}::${escapeData(message)}`;
}

/** GitHub reads both streams, so under `--json` annotations go to stderr and stdout stays valid JSON. */
export function printAnnotations({ json }: { json?: boolean }, diagnostics: Diagnostic[]): void {
  const text = diagnostics.map((diagnostic) => `${escapeSingleLine(formatAnnotation(diagnostic))}\n`).join('');
  writeEscapedText(json ? process.stderr : process.stdout, text);
}
