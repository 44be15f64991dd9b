import type { Socket } from 'node:net';
import type { CommandHook } from '@dev3d/core';
import { CHANNEL_FD } from '@dev3d/guest/protocol/messages';
import { formatBytes } from '@dev3d/utils/bytes';
import { startTimer } from '@dev3d/utils/timers';
import { logLines, startChild } from '../../sandbox/process/child-process.js';
import type { McpRuntimeOptions } from '../mcp/client.js';
import { planServerLaunch } from '../mcp/server-launch.js';
import { parseDenialLine } from '../mcp/stdio-client.js';
import { parseDenials } from '../parse-denials.js';

const MAX_STDERR_LINES = 100;

export interface HookProcessResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/** Runs `hook` in the sandbox with `input` on standard input. Rejects if the process does not exit by itself. */
export async function runHookProcess(
  hook: CommandHook,
  input: object,
  options: McpRuntimeOptions,
  signal: AbortSignal,
): Promise<HookProcessResult> {
  const { activation, policy, log } = options;
  const { limits, manifest, workspaceRoot } = activation;
  const { plan, bootConfig } = await planServerLaunch(hook.process, options, workspaceRoot);
  signal.throwIfAborted();

  const exited = Promise.withResolvers<number>();
  const fail = (cause: string): void => exited.reject(new Error(cause));
  const stderrLines: string[] = [];
  const child = startChild<[Socket, Socket, Socket, Socket]>(plan, {
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
    limits,
    policy,
    log(_level, line) {
      if (stderrLines.length < MAX_STDERR_LINES) stderrLines.push(line);
    },
    onExit: exited.resolve,
    onFailure: fail,
  });

  const stdoutChunks: Buffer[] = [];
  let stdoutBytes = 0;
  if (child.pipes) {
    const [stdin, stdout] = child.pipes;
    stdin.end(`${JSON.stringify(input)}\n`);
    stdout.on('data', (chunk: Buffer) => {
      stdoutBytes += chunk.length;
      if (stdoutBytes <= limits.messageBytes) stdoutChunks.push(chunk);
      else fail(`its output exceeded ${formatBytes(limits.messageBytes)}`);
    });
    logLines(child.pipes[CHANNEL_FD].end(JSON.stringify(bootConfig)), limits, (line) => {
      const hint = parseDenialLine(line);
      if (hint) log('warn', hint.message, parseDenials(manifest, [hint.denial])[0]);
    });
  }

  const timer = startTimer(hook.timeoutMs, () => fail(`it exceeded its timeout of ${hook.timeoutMs / 1000} s`));
  const onAbort = (): void => fail('it was cancelled');
  signal.addEventListener('abort', onAbort);
  try {
    const exitCode = await exited.promise;
    return { exitCode, stdout: Buffer.concat(stdoutChunks).toString(), stderr: stderrLines.join('\n') };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', onAbort);
    await child.kill();
  }
}
