import type { Enforcement, PluginGrants, SandboxReport } from '@dev3d/core';
import type { SandboxCapabilities } from './capabilities.js';
import { requiresSpawnGrant } from './spawn-grant.js';

type Finding = [Enforcement, note?: string];

export function createUnsandboxedReport(reason: string): SandboxReport {
  return { layers: [], files: 'open', network: 'open', processes: 'open', notes: [reason] };
}

function assessFiles({ escapes }: SandboxCapabilities, { spawn }: PluginGrants): Finding {
  if (escapes.file) return ['unenforced', 'A confined process could read a file that was not granted.'];
  if (escapes.sqlite) return ['unenforced', 'A confined process could write a SQLite database that was not granted.'];
  if (!escapes.link) return ['enforced'];
  return spawn
    ? [
        'unenforced',
        "Without bubblewrap, processes that the plugin starts can read and write all of the operator's files, including every plugin's secrets.",
      ]
    : ['partial', "Only the plugin's own runtime stops it from following a link out of a granted directory."];
}

function assessNetwork({ escapes, launcher }: SandboxCapabilities, { spawn, network: hosts }: PluginGrants): Finding {
  if (hosts?.includes('*')) return ['open'];
  if (escapes.tcp) return ['unenforced', "Only the plugin's own runtime keeps it to its granted hosts."];
  if (spawn && launcher.layer === 'none')
    return ['unenforced', 'Processes that the plugin starts can use the network.'];
  if (escapes.localSocket || (spawn && escapes.link)) {
    return ['partial', "Only the plugin's own runtime keeps it from local socket files, such as Docker's."];
  }
  return ['enforced'];
}

function assessProcesses({ escapes, launcher }: SandboxCapabilities, { spawn, native }: PluginGrants): Finding {
  if (spawn) return ['open'];
  if (native && launcher.layer === 'bubblewrap')
    return ['partial', 'An addon or a worker thread can start child processes, which bubblewrap confines too.'];
  if (escapes.spawn) return ['unenforced', 'A confined process could start a child process.'];
  return escapes.signal
    ? ['partial', "Only the plugin's own runtime stops it from signalling other processes."]
    : ['enforced'];
}

const NATIVE_NEEDS_TRUST_NOTE =
  'Bubblewrap is not in use, so addons and worker threads are denied until the plugin is granted --trust, which removes its sandbox.';

/** Reports what is actually enforced for a plugin with `access` on this machine. */
export function createSandboxReport(capabilities: SandboxCapabilities, access: PluginGrants): SandboxReport {
  if (access.trust)
    return createUnsandboxedReport("The plugin is trusted: its process has the operator's full rights.");
  const [files, filesNote] = assessFiles(capabilities, access);
  const [network, networkNote] = assessNetwork(capabilities, access);
  const [processes, processesNote] = assessProcesses(capabilities, access);
  const { layer, debugging } = capabilities.launcher;
  const isNativeConfined = access.native && layer === 'bubblewrap';
  const nativeNote = access.native && !isNativeConfined ? NATIVE_NEEDS_TRUST_NOTE : undefined;
  return {
    layers: [...(debugging || isNativeConfined ? [] : ['node-permissions']), ...(layer === 'none' ? [] : [layer])],
    files,
    network,
    processes,
    notes: [
      ...[filesNote, networkNote, processesNote, nativeNote].filter((note) => note !== undefined),
      ...capabilities.failures,
    ],
  };
}

/** The report for an MCP server that is not a Node script, which only the operating system layers can confine. */
export function createExecutableReport(capabilities: SandboxCapabilities, access: PluginGrants): SandboxReport {
  const { layer } = capabilities.launcher;
  if (access.trust) return createSandboxReport(capabilities, access);
  if (layer === 'bubblewrap')
    return { ...createSandboxReport(capabilities, { ...access, spawn: true }), layers: [layer] };
  const { network: hosts = [] } = access;
  const withoutNamespace = hosts.includes('*') ? 'open' : 'unenforced';
  const networkEnforcement = layer === 'unshare' && hosts.length === 0 ? 'partial' : withoutNamespace;
  const networkNotes = {
    open: [],
    partial: ["It can use local socket files, such as Docker's."],
    unenforced: ['It is limited to its granted hosts only if it uses the proxy variables.'],
  };
  return {
    layers: layer === 'none' ? [] : [layer],
    files: 'unenforced',
    network: networkEnforcement,
    processes: 'open',
    notes: [
      "Without bubblewrap, its MCP server can read and write all of the operator's files, including every plugin's secrets.",
      ...(requiresSpawnGrant(capabilities.launcher, access)
        ? ['The server does not start until the plugin is granted --spawn.']
        : []),
      ...networkNotes[networkEnforcement],
      ...capabilities.failures,
    ],
  };
}
