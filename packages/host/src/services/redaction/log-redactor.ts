import type { LogLevel } from '@dev3d/core';
import type { Redactor } from '@dev3d/utils/redaction/redactor';

/** What remains of a character that an earlier byte or length limit cut in half. */
const PARTIAL_CHARACTER = /[\ufffd\ud800-\udbff]$/;

/** Returns a function that redacts the consecutive lines of one log, and then truncates them to `maxLength`. */
export function createLogRedactor(redactor: Redactor, maxLength: number): (level: LogLevel, line: string) => string {
  // Standard output and standard error have different levels, and their lines interleave.
  const redactorsByLevel: Partial<Record<LogLevel, (line: string) => string>> = {};
  return (level, line) => {
    const redactLine = (redactorsByLevel[level] ??= redactor.createMessageRedactor());
    const redacted = redactLine(line.length > maxLength ? line.replace(PARTIAL_CHARACTER, '') : line);
    return redacted.length > maxLength ? `${redacted.slice(0, maxLength)}…` : redacted;
  };
}
