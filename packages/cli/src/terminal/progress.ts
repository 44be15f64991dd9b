import type { FetchOptions, Progress } from '@dev3d/host';
import { CliError } from '../cli-error.js';
import { createInterruptSignal } from './interruption.js';
import { printToStderr } from './output.js';
import { toSingleLine, styled } from './text.js';

/** Less would be printed as 0.0 MB. */
const MIN_REPORTED_BYTES = 2 ** 20 / 20;

const formatMegabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

function formatProgress({ step, bytes, totalBytes }: Progress): string {
  const amount =
    bytes === undefined || bytes < MIN_REPORTED_BYTES
      ? ''
      : `: ${formatMegabytes(bytes)}${totalBytes ? ` of ${formatMegabytes(totalBytes)}` : ''} MB`;
  return toSingleLine(step + amount);
}

/** Fetching that Ctrl-C cancels, and that reports on stderr once it has taken a second. */
export function withFetchProgress(): FetchOptions {
  const signal = createInterruptSignal(new CliError('cancelled', 'Cancelled; nothing more was changed.'));
  const intervalMs = process.stderr.isTTY ? 1_000 : 5_000;
  let nextReportTime = performance.now() + 1_000;
  const printedLines = new Set<string>();
  return {
    signal,
    onProgress(progress) {
      if (performance.now() < nextReportTime) return;
      const line = formatProgress(progress);
      if (printedLines.has(line)) return;
      printedLines.add(line);
      nextReportTime = performance.now() + intervalMs;
      printToStderr([styled('dim', line)]);
    },
  };
}
