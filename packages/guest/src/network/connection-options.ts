import type { Duplex } from 'node:stream';
import { isRecord } from '@dev3d/utils/type-guards';

interface ConnectionOptions extends Record<string, unknown> {
  host: string;
  port: number;
  path?: string | null;
  socket?: Duplex;
  timeout?: number;
  onConnect?: () => void;
}

/** Normalizes the overloads of `net.connect`, `socket.connect` and `tls.connect` to one options object. */
export function parseConnectionOptions(rawArgs: unknown[]): ConnectionOptions {
  // `net.connect` forwards its arguments as one array.
  const args: unknown[] = Array.isArray(rawArgs[0]) ? rawArgs[0] : rawArgs;
  const [first, second] = args;
  const isPath = typeof first === 'string' && Number.isNaN(Number(first));
  const positional = isPath ? { path: first } : { port: first, host: typeof second === 'string' ? second : undefined };
  const options: Record<string, unknown> = { ...(isRecord(first) ? {} : positional), ...args.find(isRecord) };
  return {
    ...options,
    host: typeof options.host === 'string' && options.host !== '' ? options.host : 'localhost',
    port: Number(options.port),
    onConnect: args.find((argument): argument is () => void => typeof argument === 'function'),
  };
}
