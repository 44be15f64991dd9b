// Runs in the sandbox of an MCP server that is not a Node script. The server gets this process's standard descriptors,
// so no call passes through here. This process runs no plugin code and has no permission model, which the server would
// inherit, so it applies no guards: the host checks each connection that its proxy requests.
import { constants } from 'node:os';
import { spawn } from 'cross-spawn';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { readBootConfig } from './boot-config.js';
import { startLocalProxy } from './local-proxy.js';
import { updateWorkingCopy } from './working-copy.js';

const { env, guards, command, cwd, denials } = readBootConfig();

const DESCENDANT_POLL_MS = 20;

const SPAWN_ERROR_REASONS: Record<string, string | undefined> = {
  ENOENT: 'it, or the interpreter that it names, was not found (ENOENT). Install it, or add its directory to PATH',
  EACCES: 'it is not executable. Run "chmod +x" on it',
};

async function createProxyVariables(): Promise<Record<string, string>> {
  if (!guards || guards.network === 'own') return {};
  // The proxy cannot start in a sandbox without a loopback interface.
  const proxyUrl = await startLocalProxy(denials).catch(() => undefined);
  if (proxyUrl === undefined) return {};
  const { hostname, port } = new URL(proxyUrl);
  const javaOptions = [
    ...['http', 'https'].map((scheme) => `-D${scheme}.proxyHost=${hostname} -D${scheme}.proxyPort=${port}`),
    // By default Java bypasses the proxy for loopback, which here is the sandbox's own.
    '-Dhttp.nonProxyHosts=',
    env.JAVA_TOOL_OPTIONS ?? '',
  ];
  // A library such as axios addresses the proxy itself, and Node must not proxy that request again.
  const directHosts = [`${hostname}:${port}`, env.no_proxy ?? env.NO_PROXY].filter(Boolean).join(',');
  return {
    ...Object.fromEntries(['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].map((name) => [name, proxyUrl])),
    NO_PROXY: directHosts,
    no_proxy: directHosts,
    NODE_USE_ENV_PROXY: '1',
    JAVA_TOOL_OPTIONS: javaOptions.join(' ').trimEnd(),
  };
}

/** In a PID namespace, this process is the first or the second, and its exit kills the others. */
function hasOtherSandboxProcesses(): boolean {
  try {
    // Signal 0 only tests whether a process exists.
    return process.pid <= 2 && process.kill(-1, 0);
  } catch {
    return false;
  }
}

let isTerminating = false;
// The host sends SIGTERM to the server too.
process.on('SIGTERM', () => (isTerminating = true));

/** After SIGTERM a wrapper such as `sh` or `npx` exits at once, while the server below it is still shutting down. */
function exitAfterDescendants(exitCode: number): void {
  if (isTerminating && hasOtherSandboxProcesses()) setTimeout(exitAfterDescendants, DESCENDANT_POLL_MS, exitCode);
  else process.exit(exitCode);
}

try {
  if (guards?.codeOverlay) updateWorkingCopy(guards.codeOverlay);
} catch (error) {
  console.error(`The plugin's files could not be copied to its data directory: ${getErrorMessage(error)}`);
  process.exit(1);
}

void createProxyVariables().then((proxy) => {
  const [executable, ...args] = command;
  spawn(executable, args, { stdio: 'inherit', cwd, env: { ...process.env, ...env, ...proxy }, windowsHide: true })
    .on('error', (error) => {
      console.error(
        `${executable} cannot be started: ${SPAWN_ERROR_REASONS[getErrorCode(error) ?? ''] ?? error.message}.`,
      );
      process.exit(127);
    })
    .on('exit', (status, signal) => {
      const exitCode = signal ? 128 + constants.signals[signal] : (status ?? 1);
      // The first check is delayed, because the wrapper's exit can be reported before this process's own SIGTERM.
      if (hasOtherSandboxProcesses()) setTimeout(exitAfterDescendants, DESCENDANT_POLL_MS, exitCode);
      else process.exit(exitCode);
    });
});
