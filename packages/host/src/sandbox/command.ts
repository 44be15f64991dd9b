import { removeNestedPaths } from '@dev3d/utils/paths';
import { buildBubblewrapArguments } from './bubblewrap.js';
import type { Launcher, Confinement } from './confinement.js';

/**
 * Node needs `--allow-net` to wrap an inherited descriptor in a socket. The process calls `dropNetworkPermission`
 * before it loads plugin code.
 */
const PERMISSION_FLAGS = [
  '--permission',
  '--allow-net',
  '--disable-warning=ExperimentalWarning',
  '--disable-warning=SecurityWarning',
];

/** The executable and arguments that run Node, with `nodeArguments`, under every layer. */
export function buildConfinedCommand(
  launcher: Launcher,
  confinement: Confinement,
  nodeArguments: string[],
): [string, ...string[]] {
  const { read, write, spawn, startsOtherExecutable } = confinement;
  const ownSockets = launcher.debugging ?? confinement.ownSockets;
  const permissions = [
    ...PERMISSION_FLAGS,
    // A nested grant makes the outer directory unlistable.
    ...removeNestedPaths(read).map((path) => `--allow-fs-read=${path}`),
    ...removeNestedPaths(write).map((path) => `--allow-fs-write=${path}`),
    ...(process.platform === 'win32' ? [] : ['--allow-fs-read=/dev/null', '--allow-fs-write=/dev/null']),
    ...(spawn ? ['--allow-child-process'] : []),
  ];
  const node: [string, ...string[]] = [
    process.execPath,
    ...(launcher.debugging || confinement.native || startsOtherExecutable ? [] : permissions),
    ...nodeArguments,
  ];
  if (launcher.program === undefined) return node;
  if (launcher.layer === 'bubblewrap')
    return [launcher.program, ...buildBubblewrapArguments({ ...confinement, ownSockets }, launcher), '--', ...node];
  return [launcher.program, ownSockets ? '-rpf' : '-rnpf', '--kill-child', '--', ...node];
}
