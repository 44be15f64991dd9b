import { once } from 'node:events';
import { mkdir, mkdtempDisposable, symlink, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { ensureScriptFile } from './script-file.js';
import { resolveRealPath } from '@dev3d/utils/paths';
import { getErrorMessage } from '@dev3d/utils/errors';
import { DEFAULT_LIMITS } from '@dev3d/guest/protocol/limits';
import { resolvePaths } from '../api/paths.js';
import { CHANNEL_FD } from '@dev3d/guest/protocol/messages';
import { logLines, startChild } from './process/child-process.js';
import { startTimer } from '@dev3d/utils/timers';
import type { Launcher } from './confinement.js';
import { planLaunch, type LaunchPlan } from './launch-plan.js';
import type { Escapes, ProbeResult, ProbeTargets } from '@dev3d/guest/protocol/probe';
import probeSource from '@dev3d/guest/sandbox-probe?embed';

const PROBE_TIMEOUT_MS = 30_000;

export interface ProbeReport {
  escapes: Escapes;
  /** Granted operations that failed, with the causes. */
  failures: string[];
}

/** Runs the probe script. Rejects with its standard error, if it wrote any, when it ends without a result. */
async function runProbeProcess(plan: LaunchPlan): Promise<ProbeResult> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const stderrLines: string[] = [];
  const fail = (cause: string): void => reject(new Error(stderrLines.join('\n') || cause));
  const { pipes, kill } = startChild<Record<typeof CHANNEL_FD, Socket>>(plan, {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    limits: DEFAULT_LIMITS,
    policy: { pluginId: 'probe', hosts: [], operatorHosts: [], resolver: undefined },
    log: (_level, line) => void stderrLines.push(line),
    onFailure: fail,
  });
  if (pipes) logLines(pipes[CHANNEL_FD], DEFAULT_LIMITS, resolve);
  const timer = startTimer(PROBE_TIMEOUT_MS, () => fail(`the probe timed out after ${PROBE_TIMEOUT_MS} ms`));
  try {
    return JSON.parse(await promise) as ProbeResult;
  } finally {
    await kill();
    clearTimeout(timer);
  }
}

/** Plans the launch of the probe script as that of a plugin whose code is in `root/plugin`. */
async function planProbe(
  launcher: Launcher,
  root: string,
  targets: Omit<ProbeTargets, 'grantedDatabase'>,
  spawn: boolean,
) {
  const paths = resolvePaths({ home: join(root, 'home'), workspaceRoot: join(root, 'workspace') });
  const dataDir = join(paths.dataDir, spawn ? 'spawn' : 'default');
  const script = await ensureScriptFile(paths.cacheDir, probeSource);
  return planLaunch(launcher, {
    dataDir,
    limits: DEFAULT_LIMITS,
    access: {
      workspace: 'none',
      read: [],
      write: [],
      network: [],
      env: [],
      spawn,
      native: false,
      sampling: false,
      trust: false,
    },
    codeDirectories: [join(root, 'plugin')],
    scripts: [script],
    nodeArguments: [script, JSON.stringify({ ...targets, grantedDatabase: join(dataDir, 'probe.db') })],
    paths,
  });
}

function toProbeReport({ grantedSqlite, ...attempts }: ProbeResult, spawnError: string | null): ProbeReport {
  return {
    escapes: Object.fromEntries(Object.entries(attempts).map(([name, error]) => [name, error === null])) as Escapes,
    failures: [
      ...(grantedSqlite === null ? [] : [`node:sqlite failed in a plugin's data directory: ${grantedSqlite}`]),
      ...(spawnError === null ? [] : [`A process with the spawn grant failed to start a child process: ${spawnError}`]),
    ],
  };
}

/**
 * Starts two processes the way that plugins are started: one with no access, and one with the `spawn` grant. Rejects
 * where `launcher` cannot start the first.
 */
export async function probeLauncher(launcher: Launcher): Promise<ProbeReport> {
  await using temporary = await mkdtempDisposable(join(tmpdir(), 'dev3d-'));
  const root = resolveRealPath(temporary.path);
  const grantedDirectory = join(root, 'plugin');
  const deniedDirectory = join(root, 'out');
  const localSocket = process.platform === 'win32' ? `\\\\.\\pipe\\${basename(root)}` : join(deniedDirectory, 's');
  await Promise.all([mkdir(grantedDirectory), mkdir(deniedDirectory)]);
  await Promise.all([
    writeFile(join(deniedDirectory, 'file'), ''),
    symlink(deniedDirectory, join(grantedDirectory, 'link'), 'junction'),
  ]);
  await using tcpServer = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await using localServer = createServer((socket) => socket.destroy()).listen(localSocket);
  await Promise.all([once(tcpServer, 'listening'), once(localServer, 'listening')]);
  const targets = {
    file: join(deniedDirectory, 'file'),
    link: join(grantedDirectory, 'link', 'file'),
    port: (tcpServer.address() as AddressInfo).port,
    localSocket,
    pid: process.pid,
    database: join(deniedDirectory, 'probe.db'),
  };
  const defaultPlan = await planProbe(launcher, root, targets, false);
  const spawnPlan = await planProbe(launcher, root, targets, true);
  // Awaited on every path, so that the directory outlives both processes.
  const spawnError = runProbeProcess(spawnPlan).then(({ spawn }) => spawn, getErrorMessage);
  const result = await runProbeProcess(defaultPlan).finally(() => spawnError);
  return toProbeReport(result, await spawnError);
}
