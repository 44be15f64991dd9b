import type { LogLevel } from '@dev3d/core';
import type { LogEntry } from '@dev3d/host';
import { indentContinuation, styled, type Line, type Style } from '../terminal/text.js';

const LEVEL_STYLES: Record<LogLevel, Style> = { debug: 'dim', info: 'cyan', warn: 'yellow', error: 'red' };

/** Matches stack frames in Node's internals or in the runtime script of a plugin's process. */
const INTERNAL_STACK_FRAME = /\n {4}at .*(?:\bnode:|\bdev3d:adapter:|[\\/]cache[\\/]runtime[\\/][\da-f]+\.cjs:).*/g;

/** No line starts with a plugin's text, which a CI runner could interpret as a command. */
export function formatLogLine({ level, scope, message }: LogEntry): Line {
  return [
    styled(LEVEL_STYLES[level], level),
    styled('dim', ` ${scope}  `),
    indentContinuation(message.replace(INTERNAL_STACK_FRAME, ''), '  | '),
  ];
}
