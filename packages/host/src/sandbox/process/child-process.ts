import { spawn, type ChildProcess, type IOType } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { formatBytes } from '@dev3d/utils/bytes';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Log } from '@dev3d/guest/protocol/log';
import type { NetworkPolicy } from '../../network/connect.js';
import { FLUSH_FD } from '@dev3d/guest/protocol/flush';
import { createLineSplitter } from '@dev3d/utils/line-splitter';
import { NETWORK_FD } from '@dev3d/guest/protocol/messages';
import { serveFlushRequests } from '../flush-service.js';
import type { LaunchPlan } from '../launch-plan.js';
import { watchMemory } from './memory-monitor.js';
import { listProcessTree } from './process-tree.js';
import { reapOnExit } from './reaper.js';

interface ChildOptions {
  /** The descriptors below `FLUSH_FD`. */
  stdio: IOType[];
  limits: Limits;
  /** For the connections that it requests, if `stdio` includes `NETWORK_FD`. */
  policy: NetworkPolicy;
  /** Receives its standard error. */
  log: Log;
  /** Called before `onFailure` if the process exited by itself, once its output has been read. */
  onExit?: (exitCode: number) => void;
  /** The process has exited, or must be killed. */
  onFailure: (cause: string, problem?: Problem) => void;
}

interface Child<Pipes> {
  /** By descriptor. Absent where the process could not be started. */
  pipes?: Pipes;
  /** Sends SIGTERM to its processes. Windows has no such signal. */
  terminate: () => void;
  /** Kills its process group. Resolves when it has exited and its pipes are closed. */
  kill: () => Promise<void>;
}

/** How long the pipes of a process that has exited may stay open in an orphaned descendant. */
const PIPE_DRAIN_TIMEOUT_MS = 250;

function killGroup(child: ChildProcess): void {
  try {
    if (process.platform === 'win32' || child.pid === undefined) child.kill('SIGKILL');
    else process.kill(-child.pid, 'SIGKILL');
  } catch {
    // The group has already exited.
  }
}

/** A launcher that receives SIGTERM kills its whole sandbox, so only the processes below it are signalled. */
function terminateProcesses(pid: number, { launcherProcessCount = 0 }: LaunchPlan): void {
  if (process.platform === 'win32') return;
  const targets = launcherProcessCount === 0 ? [-pid] : listProcessTree(String(pid), launcherProcessCount).map(Number);
  for (const target of targets) {
    try {
      process.kill(target, 'SIGTERM');
    } catch {
      // The process has already exited.
    }
  }
}

export function logLines(stream: Socket, limits: Limits, log: (line: string) => void): void {
  const onLine = (line: string): void => {
    if (line.trim() !== '') log(line.trimEnd());
  };
  const split = createLineSplitter(limits.logLineLength * 4, onLine, (chunks) => log(Buffer.concat(chunks).toString()));
  stream.on('data', split).on('end', () => split(Buffer.from('\n')));
}

/** Starts a plugin's process, enforces its memory limit, and ensures that it does not outlive this one. */
export function startChild<Pipes>(
  plan: LaunchPlan,
  { stdio, limits, policy, log, onExit, onFailure }: ChildOptions,
): Child<Pipes> {
  const [executable, ...args] = plan.command;
  const child = spawn(executable, args, {
    cwd: plan.cwd,
    env: plan.env,
    stdio: [...Array.from({ length: FLUSH_FD }, (_, fd) => stdio[fd] ?? 'ignore'), plan.guards ? 'pipe' : 'ignore'],
    // In a session of its own it has no terminal to type into, and its whole group can be killed at once.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const closed: PromiseWithResolvers<void> = Promise.withResolvers();
  child.on('error', (error) => {
    onFailure(`its process could not be started: ${error.message}`);
    closed.resolve();
  });
  const { pid } = child;
  if (pid === undefined) return { terminate: () => undefined, kill: () => closed.promise };

  // An idle plugin does not keep the application alive; code that waits for one has a timer that does.
  child.unref();
  const pipes = child.stdio as unknown as (Socket | null)[];
  // A pipe breaks because its process has ended, and that is reported once, with the reason.
  for (const pipe of pipes) pipe?.on('error', () => undefined).unref();

  let heapExhausted = false;
  logLines(child.stderr as Socket, limits, (line) => {
    heapExhausted ||= line.includes('JavaScript heap out of memory');
    log('warn', line);
  });
  const network = pipes[NETWORK_FD];
  network?.once('readable', () => {
    // The event also reports the end of a stream that was never used.
    if (network.readableLength === 0) return;
    void import('../../network/gateway.js').then(
      ({ serveGateway }) => network.destroyed || serveGateway(network, policy, limits.connections),
    );
  });

  if (plan.guards) serveFlushRequests(pipes[FLUSH_FD] as Socket, plan.guards.write);

  const cancelReaping = reapOnExit(pid);
  const stopWatching = watchMemory(pid, limits.memoryBytes, () => {
    const problem = createLimitProblem(
      `it used more than the ${formatBytes(limits.memoryBytes)} of memory that a plugin may have.`,
      'memoryBytes',
      policy.pluginId,
    );
    onFailure(formatProblem(problem), problem);
  });
  let hasExited = false;
  child.once('exit', () => {
    hasExited = true;
    killGroup(child);
    cancelReaping();
    stopWatching();
    const drainTimer = setTimeout(() => pipes.forEach((pipe) => pipe?.destroy()), PIPE_DRAIN_TIMEOUT_MS);
    network?.destroy();
    child.once('close', (status, signal) => {
      clearTimeout(drainTimer);
      if (status !== null && !heapExhausted) onExit?.(status);
      const exitDescription = signal
        ? `its process was killed by ${signal}`
        : `its process exited with code ${String(status)}`;
      if (heapExhausted) {
        const problem = createLimitProblem(
          `it ran out of memory: its heap is limited to ${formatBytes(limits.heapBytes)}.`,
          'heapBytes',
          policy.pluginId,
        );
        onFailure(formatProblem(problem), problem);
      } else {
        onFailure(exitDescription);
      }
      closed.resolve();
    });
  });

  return {
    pipes: pipes as Pipes,
    terminate() {
      if (!hasExited) terminateProcesses(pid, plan);
    },
    kill() {
      child.ref();
      if (!hasExited) killGroup(child);
      return closed.promise;
    },
  };
}
