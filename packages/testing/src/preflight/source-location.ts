import type { Diagnostic } from '@dev3d/core';

export type SourceLocation = Pick<Diagnostic, 'file' | 'line' | 'column'>;

/** The first `file:line:column` in a build error or a stack that is in the plugin's own sources. */
export function findSourceLocation(text: string, directory: string): SourceLocation | undefined {
  for (const rest of text.split(directory).slice(1)) {
    const [, path, line, column] = /^([\\/].*?):(\d+):(\d+)/.exec(rest) ?? [];
    if (path !== undefined && !path.includes('node_modules')) {
      return { file: directory + path, line: Number(line), column: Number(column) };
    }
  }
  return undefined;
}
