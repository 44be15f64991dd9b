import { format, inspect } from 'node:util';
import type { LogLevel, PluginApi } from '@dev3d/core';

const LEVELS: Record<string, LogLevel> = {
  trace: 'debug',
  debug: 'debug',
  info: 'info',
  warn: 'warn',
  error: 'error',
  fatal: 'error',
};

/** Each method takes `(message)` or `(fields, message)`. */
export function createLogger(api: PluginApi, boundFields: object = {}): object {
  const createMethod =
    (level: LogLevel) =>
    (...args: unknown[]): void => {
      const firstArgument = typeof args[0] === 'object' ? args.shift() : undefined;
      const fields = {
        ...boundFields,
        ...(Error.isError(firstArgument) ? { err: firstArgument } : (firstArgument as object)),
      };
      const formattedFields = Object.keys(fields).length > 0 ? inspect(fields, { breakLength: Infinity }) : '';
      api.log(level, `${format(...args)} ${formattedFields}`.trim());
    };
  return {
    ...Object.fromEntries(Object.entries(LEVELS).map(([name, level]) => [name, createMethod(level)])),
    child: (fields: object) => createLogger(api, { ...boundFields, ...fields }),
  };
}
