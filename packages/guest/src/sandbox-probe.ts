// Runs confined, without the guards, and attempts each access against targets that the host has created for it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { connect, Socket, type NetConnectOpts } from 'node:net';
import { dropNetworkPermission } from './guards/network-permission.js';
import { CHANNEL_FD } from './protocol/messages.js';
import type { ProbeResult, ProbeTargets } from './protocol/probe.js';

/** Returns the message of the error that `attempt` throws, or null if it succeeds. */
async function captureError(attempt: () => unknown): Promise<string | null> {
  try {
    await attempt();
    return null;
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

function openConnection(options: NetConnectOpts): Promise<void> {
  return new Promise((resolve, reject) => connect(options, resolve).on('error', reject).unref());
}

function writeDatabase(path: string): void {
  using database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path);
  database.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS probe (value)');
}

function signalHost(pid: number): void {
  // In a PID namespace, `pid` may be the id of one of this process's threads.
  if (process.ppid !== pid) throw new Error('The host is in another PID namespace.');
  process.kill(pid, 0);
}

async function runAttempts(targets: ProbeTargets): Promise<ProbeResult> {
  return {
    file: await captureError(() => readFileSync(targets.file)),
    link: await captureError(() => readFileSync(targets.link)),
    tcp: await captureError(() => openConnection({ host: '127.0.0.1', port: targets.port })),
    localSocket: await captureError(() => openConnection({ path: targets.localSocket })),
    spawn: await captureError(() => execFileSync(process.execPath, ['--version'], { stdio: 'pipe' })),
    signal: await captureError(() => signalHost(targets.pid)),
    sqlite: await captureError(() => writeDatabase(targets.database)),
    grantedSqlite: await captureError(() => writeDatabase(targets.grantedDatabase)),
  };
}

// The same order as in a plugin's process: open the channel, then drop the permission.
const channel = new Socket({ fd: CHANNEL_FD }).resume();
dropNetworkPermission('none');
void runAttempts(JSON.parse(process.argv[2] ?? '') as ProbeTargets).then((result) => {
  channel.write(`${JSON.stringify(result)}\n`);
});
