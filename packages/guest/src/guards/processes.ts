import type * as ChildProcessModule from 'node:child_process';
import { basename } from 'node:path';
import type { Guards } from '../protocol/messages.js';
import { isRecord } from '@dev3d/utils/type-guards';
import type { Denials } from './denials.js';
import { patchMethod } from './patch.js';
import { onBuiltinLoad } from './on-builtin-load.js';

/** A detached child leaves the plugin's process group, and would outlive the plugin. */
function disableDetachedSpawn({ ChildProcess }: typeof ChildProcessModule): void {
  patchMethod(
    ChildProcess.prototype,
    'spawn',
    (original) =>
      function (this: unknown, options) {
        return original.call(this, { ...(options as object), detached: false });
      },
  );
}

/** Applies `flags` to each child whose executable is Node itself. */
function passFlagsToChildNode(childProcess: typeof ChildProcessModule, flags: string[]): void {
  const isNode = (file: unknown): boolean => file === process.execPath || basename(String(file), '.exe') === 'node';
  patchMethod(
    childProcess.ChildProcess.prototype,
    'spawn',
    (original) =>
      function (this: unknown, input) {
        const options = input as { file: string; args: string[] };
        const args = isNode(options.file) ? options.args.toSpliced(1, 0, ...flags) : options.args;
        return original.call(this, { ...options, args });
      },
  );
  for (const name of ['spawnSync', 'execFileSync']) {
    patchMethod(childProcess, name, (original) => (file, ...rest) => {
      if (!isNode(file)) return original(file, ...rest);
      const [args, options] = Array.isArray(rest[0]) ? rest : [[], rest[0] ?? rest[1]];
      return original(file, [...flags, ...(args as string[])], options);
    });
  }
}

function denySpawn(childProcess: typeof ChildProcessModule, denials: Denials): void {
  const throwDenial = (executable: unknown): never => {
    throw denials.deny(`starting the executable ${String(isRecord(executable) ? executable.file : executable)}`, {
      kind: 'spawn',
    });
  };
  // Every asynchronous spawn function calls this method.
  patchMethod(childProcess.ChildProcess.prototype, 'spawn', () => throwDenial);
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) patchMethod(childProcess, name, () => throwDenial);
}

export function guardProcesses({ spawn, childrenConfined }: Guards, denials: Denials): void {
  // Node copies these flags to the NODE_OPTIONS of every child, so that an executable such as npm cannot load itself.
  const permissionFlags = process.execArgv.filter((flag) => /^--(?:permission$|allow-)/.test(flag));
  process.execArgv = process.execArgv.filter((flag) => !permissionFlags.includes(flag));
  onBuiltinLoad('child_process', (childProcess: typeof ChildProcessModule) => {
    if (!spawn) return denySpawn(childProcess, denials);
    disableDetachedSpawn(childProcess);
    if (!childrenConfined) passFlagsToChildNode(childProcess, permissionFlags);
  });
  if (spawn) return;

  patchMethod(process, 'kill', (original) => (pid, signal) => {
    if (pid !== process.pid) throw denials.deny(`signalling process ${String(pid)}`, { kind: 'trust' });
    return original.call(process, pid, signal);
  });
}
