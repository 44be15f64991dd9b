import type { SandboxLayer } from '../api/sandbox-layer.js';

/** How this machine starts a confined process. */
export interface Launcher {
  layer: SandboxLayer;
  /** The layer's executable. */
  program?: string;
  /** Set where bubblewrap rejects `--size`, as 0.6 does. */
  omitTmpfsSize?: boolean;
  /** Omits the permission model and the network namespace, for a debugger. */
  debugging?: boolean;
}

/** What a process may access. Paths are resolved, and every writable path is also listed as readable. */
export interface Confinement {
  read: string[];
  write: string[];
  /** Granted paths that are symlinks, with their targets. */
  links?: [symlink: string, target: string][];
  /** Directories to hide even if they are inside a mounted system directory. */
  hiddenDirectories: string[];
  /** Files that Node reads as it starts, and the plugin's code does not. */
  supportFiles: string[];
  /** A file to mount as `/etc/passwd`. */
  passwdFile?: string;
  ownSockets: boolean;
  spawn: boolean;
  /** Addons and worker threads escape Node's permission model, so bubblewrap alone confines the process. */
  native?: boolean;
  /** Node only starts another executable, which its permission model cannot confine. */
  startsOtherExecutable?: boolean;
  cwd: string;
}
