import { spawn, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';

/** Keeps a list of process groups from `+id` and `-id` lines, and kills them when its input closes. */
const SCRIPT = `
groups=' '
while read -r line; do
  id=\${line#?}
  case $line in
    +*) groups="$groups-$id " ;;
    *) groups="\${groups%% -$id *} \${groups#* -$id }" ;;
  esac
done
[ "$groups" = ' ' ] || kill -s KILL -- $groups`;

const watchedGroupIds = new Set<number>();
let reaper: ChildProcess | undefined;

function startReaper(): ChildProcess {
  const shell = spawn('/bin/sh', ['-c', SCRIPT], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    env: {},
    cwd: '/',
  });
  // Without a shell, a plugin still ends when its channel closes, unless it is stuck in a loop.
  shell.on('error', () => undefined).unref();
  (shell.stdin as Socket | null)?.on('error', () => undefined).unref();
  return shell;
}

/**
 * Kills a process group if this process exits first, even by SIGKILL. Returns a function that cancels this.
 * One shell serves the whole process, and only while there is a group to watch.
 */
export function reapOnExit(groupId: number): () => void {
  // On Windows, Node puts its children in a job that ends with it.
  if (process.platform === 'win32') return () => undefined;
  watchedGroupIds.add(groupId);
  reaper ??= startReaper();
  reaper.stdin?.write(`+${groupId}\n`);
  return () => {
    if (!watchedGroupIds.delete(groupId)) return;
    reaper?.stdin?.write(`-${groupId}\n`);
    if (watchedGroupIds.size > 0) return;
    reaper?.stdin?.end();
    reaper = undefined;
  };
}
