import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { formatBytes } from '@dev3d/utils/bytes';
import { omitEncryptionKeyVariable } from '@dev3d/utils/encryption-key-variable';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import { withoutCredentials } from '../../store/origins.js';
import { FETCH_TIMEOUT_MS } from './candidate.js';

/** Much larger than a bundle, since all dependencies are installed before the bundler extracts the code that is used. */
const MAX_DIRECTORY_BYTES = 1024 * 2 ** 20;
const SIZE_CHECK_INTERVAL_MS = 2_000;

export interface ExecutableOptions extends FetchOptions {
  /** The label for progress events and errors, such as `Fetching acme-notes from npm`. */
  step: string;
  /** The scratch directory that the executable writes to. Its size is limited. */
  cwd: string;
  env?: Record<string, string | undefined>;
  /** Written to standard input. */
  input?: string;
}

/** npm or git failed. `stdout` is not enumerable, so that logging the error does not print it. */
export class ExecutableError extends HostError {
  readonly #stdout: string;

  constructor(message: string, stdout: string) {
    super('source-failed', message);
    this.#stdout = stdout;
  }

  get stdout(): string {
    return this.#stdout;
  }
}

async function measureDirectorySize(directory: string): Promise<number> {
  let bytes = 0;
  for (const entry of await readdir(directory, { recursive: true, withFileTypes: true }))
    if (entry.isFile()) bytes += (await lstat(join(entry.parentPath, entry.name))).size;
  return bytes;
}

/** Runs the operator's npm or git with their configuration, within a timeout and a disk usage limit. Returns stdout. */
export async function runExecutable(
  executable: 'npm' | 'git',
  args: string[],
  options: ExecutableOptions,
): Promise<string> {
  const { execa } = await import('execa');
  const { step, cwd, env, input, signal, onProgress, timeoutMs = FETCH_TIMEOUT_MS } = options;
  const sizeLimitController = new AbortController();
  const sizeCheckTimer = setTimeout(() => {
    // A measurement fails if a file is deleted while it runs; the next one replaces it.
    void measureDirectorySize(cwd)
      .catch(() => undefined)
      .then((bytes) => {
        if (sizeLimitController.signal.aborted) return;
        if (bytes !== undefined && bytes > MAX_DIRECTORY_BYTES) return sizeLimitController.abort();
        onProgress?.({ step, bytes });
        sizeCheckTimer.refresh();
      });
  }, SIZE_CHECK_INTERVAL_MS);
  onProgress?.({ step });
  const cancelSignal = AbortSignal.any([sizeLimitController.signal, signal ?? []].flat());
  const timeout = Math.min(timeoutMs, 2 ** 31 - 1);
  const stdin = input === undefined ? ({ stdin: 'ignore' } as const) : { input };
  const environment = { env: omitEncryptionKeyVariable({ ...process.env, ...env }), extendEnv: false };
  const child = execa(executable, args, { cwd, ...environment, cancelSignal, timeout, reject: false, ...stdin });
  // After a kill, a transport that git started may outlive it and hold the pipes open.
  const { nodeChildProcess } = child;
  nodeChildProcess.once(
    'exit',
    () => nodeChildProcess.killed && nodeChildProcess.stdio.forEach((stream) => stream?.destroy()),
  );
  const result = await child;
  sizeLimitController.abort();
  clearTimeout(sizeCheckTimer);
  signal?.throwIfAborted();
  if (!result.failed) return result.stdout;

  let cause =
    withoutCredentials(result.stderr.trim()).slice(0, 2_000) ||
    `${executable} exited with status ${String(result.exitCode)}.`;
  if (result.code === 'ENOENT') cause = `${executable} was not found. Install it, or add it to PATH.`;
  if (result.timedOut) cause = `it took more than ${timeoutMs / 1000} s.`;
  if (result.isCanceled) cause = `it grew past the limit of ${formatBytes(MAX_DIRECTORY_BYTES)}.`;
  throw new ExecutableError(`${step} failed: ${cause}`, result.stdout);
}
