import { existsSync, readFileSync, statSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { HOST_VERSION } from '@dev3d/core/internal';
import { readJsonCache, writeJsonCache } from '@dev3d/utils/json-cache';
import { HostError } from '../api/errors.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import { describeAppArmorRestriction } from './apparmor.js';
import type { Launcher } from './confinement.js';
import type { Escapes } from '@dev3d/guest/protocol/probe';
import { findExecutable } from './executables.js';
import type { SandboxLayer } from '../api/sandbox-layer.js';

/** How this machine confines a process, and what a confined probe process could still do. */
export interface SandboxCapabilities {
  launcher: Launcher;
  escapes: Escapes;
  /** Stronger layers that are installed but did not start, and granted operations that failed, with the causes. */
  failures: string[];
}

const LAYER_EXECUTABLES = { bubblewrap: 'bwrap', unshare: 'unshare' } as const;
const BOOT_ID = '/proc/sys/kernel/random/boot_id';
/** Part of the cache key. Increment it when the probe or the shape of `SandboxCapabilities` changes. */
const PROBE_VERSION = 2;

type Candidate = Pick<Launcher, 'layer' | 'program'>;

function listCandidates(requestedLayer: SandboxLayer | undefined): Candidate[] {
  const installed = (process.platform === 'linux' ? (['bubblewrap', 'unshare'] as const) : []).flatMap((layer) => {
    const program = findExecutable(LAYER_EXECUTABLES[layer]);
    return program === undefined ? [] : { layer, program };
  });
  return [...installed, { layer: 'none' as const }].filter(
    ({ layer }) => requestedLayer === undefined || layer === requestedLayer,
  );
}

/** Probes `launcher`, and again without `--size` where bubblewrap may have rejected that option. */
async function probeCandidate(launcher: Launcher): Promise<SandboxCapabilities> {
  const { probeLauncher } = await import('./probe.js');
  const capabilities = { launcher, ...(await probeLauncher(launcher)) };
  if (launcher.layer !== 'bubblewrap' || capabilities.failures.length === 0) return capabilities;
  const withoutSize = { ...launcher, omitTmpfsSize: true };
  const retried = { launcher: withoutSize, ...(await probeLauncher(withoutSize)) };
  return retried.failures.length < capabilities.failures.length ? retried : capabilities;
}

async function probeUntilSuccess(
  candidates: Candidate[],
  requestedLayer: SandboxLayer | undefined,
): Promise<SandboxCapabilities> {
  const failures: string[] = [];
  for (const launcher of candidates) {
    try {
      const capabilities = await probeCandidate(launcher);
      return { ...capabilities, failures: [...failures, ...capabilities.failures] };
    } catch (error) {
      const { layer, program } = launcher;
      const restriction = layer === 'bubblewrap' && program ? describeAppArmorRestriction(program) : undefined;
      failures.push(`${layer} did not start: ${getErrorMessage(error)}`, ...(restriction ? [restriction] : []));
    }
  }
  const cause = failures.join('\n') || `${String(requestedLayer)} is not installed.`;
  const fix = requestedLayer
    ? 'Unset DEV3D_SANDBOX to use the best layer that works.'
    : 'Check that Node can start a process here.';
  throw new HostError('invalid-option', `No sandbox could be set up: ${cause}\n${fix}`);
}

/** Shared by the hosts of this process, so that a host for each user does not mean a probe for each. */
const probes = new Map<string, Promise<SandboxCapabilities>>();

/** Probes the machine, or returns the cached result of a probe made since this boot with the same Node and the same layers. */
export async function detectSandboxCapabilities(
  cacheDir: string,
  requestedLayer: SandboxLayer | undefined,
  bypassCache = false,
): Promise<SandboxCapabilities> {
  const candidates = listCandidates(requestedLayer);
  const bootId = existsSync(BOOT_ID) ? readFileSync(BOOT_ID, 'utf8') : release();
  const layers = candidates.map(({ layer, program }) => [layer, program, program && statSync(program).mtimeMs]);
  const versions = [PROBE_VERSION, HOST_VERSION, process.version];
  const key = JSON.stringify([versions, process.execPath, process.getuid?.(), bootId, layers]);
  const file = join(cacheDir, 'sandbox.json');
  const cached = readJsonCache(file) as { key: string; machine: SandboxCapabilities } | undefined;
  if (!bypassCache && cached?.key === key) return cached.machine;
  const pendingProbe = (bypassCache ? undefined : probes.get(key)) ?? probeUntilSuccess(candidates, requestedLayer);
  probes.set(key, pendingProbe);
  pendingProbe.catch(() => probes.delete(key));
  const capabilities = await pendingProbe;
  await writeJsonCache(file, { key, machine: capabilities });
  return capabilities;
}
