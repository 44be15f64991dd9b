import { styleText } from 'node:util';
import {
  escapeSingleLine,
  escapeWorkflowCommands,
  indentContinuation,
  escapeControlCharacters,
  toSpans,
  styled,
  toPlainText,
  type Line,
  type Span,
} from './text.js';

function escapeSpan(span: Span, isFirst: boolean): string {
  if (typeof span !== 'string' && span.multiline) return escapeControlCharacters(span.text);
  const text = toPlainText(span);
  // A newline before all of a line's text only adds an empty line.
  return isFirst && text.startsWith('\n') ? `\n${escapeSingleLine(text.slice(1))}` : escapeSingleLine(text);
}

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  const useColor = stream.isTTY && stream.hasColors();
  const render = (line: Line) =>
    toSpans(line).map((span, index) => {
      const text = escapeSpan(span, index === 0);
      return useColor && typeof span !== 'string' ? styleText(span.style, text, { stream }) : text;
    });
  writeEscapedText(stream, escapeWorkflowCommands(lines.map((line) => `${render(line).join('')}\n`).join('')));
}

/** Writes `text` unchanged. The caller has escaped it. */
export function writeEscapedText(stream: NodeJS.WriteStream, text: string): void {
  if (stream.listenerCount('error', onWriteError) === 0) stream.on('error', onWriteError);
  stream.write(text);
}

/** EPIPE, as from `head`, is not a failure. The command runs to completion after any write error. */
function onWriteError(this: NodeJS.WriteStream, error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return;
  process.exitCode = 1;
  if (this === process.stdout) printFailure(`The output could not be written: ${error.message}.`);
}

/** Prints a command's result on stdout: `value` as one line of JSON under `--json`, and otherwise the lines. */
export function printResult({ json }: { json?: boolean }, value: unknown, lines: () => Line[]): void {
  print(json ? [JSON.stringify(value)] : lines());
}

/** Prints lines on stdout. */
export function print(lines: Line[]): void {
  write(process.stdout, lines);
}

/** Prints logs, progress and hints on stderr. */
export function printToStderr(lines: Line[]): void {
  write(process.stderr, lines);
}

export function printFailure(message: string): void {
  printToStderr([[styled('red', 'error: '), indentContinuation(message, '  ')]]);
}

export function printWarnings(messages: string[]): void {
  printToStderr(messages.map((message) => [styled('yellow', 'warning: '), indentContinuation(message, '  ')]));
}
