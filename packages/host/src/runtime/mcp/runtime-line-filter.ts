const CARET_LINE = /^\s*\^+\s*$/;
const STACK_FRAME = /^\s+at /;

/**
 * Returns a predicate for the lines of a server's standard error that come from `scriptFile`, the host's minified
 * script: its stack frames, and the source excerpt that Node prints under `<file>:<line>` for an uncaught error.
 */
export function createRuntimeLineFilter(scriptFile: string): (line: string) => boolean {
  const excerptHeader = new RegExp(`^${RegExp.escape(scriptFile)}:\\d+$`);
  let expectedLine: 'source' | 'caret' | undefined;
  return (line) => {
    if (expectedLine === 'source') {
      expectedLine = 'caret';
      return true;
    }
    const isCaret = expectedLine === 'caret' && (CARET_LINE.test(line) || line.trim() === '');
    expectedLine = excerptHeader.test(line) ? 'source' : undefined;
    return isCaret || expectedLine === 'source' || (STACK_FRAME.test(line) && line.includes(scriptFile));
  };
}
