import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { CliError } from '../cli-error.js';

export async function readStdin(): Promise<string> {
  const bytes = await buffer(process.stdin);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new CliError('stdin-encoding', 'The standard input is not UTF-8 text. Save or send it as UTF-8.');
  }
}

/** Prompts for one line on the terminal, without echo. */
export function promptHidden(prompt: string): Promise<string> {
  // Without an output, readline edits the line and echoes nothing. The prompt waits until the echo is off.
  const reader = createInterface({ input: process.stdin, terminal: true, historySize: 0 });
  process.stderr.write(prompt);
  const lines: string[] = [];
  reader.on('line', (line) => {
    // Drains a multi-line paste, so that the shell does not receive the rest and the caller gets no truncated value.
    lines.push(line);
    if (lines.length === 1) setTimeout(() => reader.close(), 50);
  });
  return new Promise((resolve, reject) => {
    reader.on('close', () => {
      process.stderr.write('\n');
      const [first, ...rest] = lines;
      if (first === undefined) reject(new CliError('cancelled', 'Cancelled; nothing was changed.'));
      else if (rest.join('') + reader.line === '') resolve(first);
      else reject(new CliError('several-lines', 'The prompt takes one line. Send a longer value on stdin: < file'));
    });
  });
}

/** Prompts on the terminal. Resolves to true only for "y" or "yes". */
export function confirm(question: string): Promise<boolean> {
  const reader = createInterface({ input: process.stdin, output: process.stderr, historySize: 0 });
  return new Promise((resolve) => {
    reader.on('close', () => resolve(false));
    reader.question(`${question} [y/N] `, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      reader.close();
    });
  });
}
