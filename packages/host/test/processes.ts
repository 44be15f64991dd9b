import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

function readCommandLine(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch (error) {
    // The process exited after /proc was listed.
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return '';
    throw error;
  }
}

/** Returns one line for each process: its id, then its command line. */
function listProcesses() {
  // A minimal Linux image has no ps.
  if (process.platform === 'linux') {
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .map((pid) => `${pid} ${readCommandLine(pid)}`);
  }
  const listing =
    process.platform === 'win32'
      ? execFileSync('powershell', [
          '-Command',
          'Get-CimInstance Win32_Process | % { "$($_.ProcessId) $($_.CommandLine)" }',
        ])
      : execFileSync('ps', ['-A', '-ww', '-o', 'pid=', '-o', 'args=']);
  return listing.toString().split('\n');
}

/** Returns the ids of the live processes whose command line contains `text`, such as a test's temporary directory. */
export function findProcesses(text) {
  return listProcesses()
    .filter((line) => line.includes(text))
    .map((line) => Number.parseInt(line));
}
