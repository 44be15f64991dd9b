import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * Writes a `bwrap` into `directory` that exits with `message` when its arguments match the shell pattern, and otherwise
 * runs `delegate`, or the command with no namespaces. Returns a `PATH` that finds it first.
 */
export function writeFakeBubblewrap(directory, { pattern, message, delegate }) {
  const script = `#!/bin/sh
case " $* " in ${pattern}) echo '${message}' >&2; exit 1;; esac
${delegate ? `exec ${delegate} "$@"` : 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"'}
`;
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'bwrap'), script);
  chmodSync(join(directory, 'bwrap'), 0o755);
  return directory + delimiter + process.env.PATH;
}
