import { existsSync, readFileSync } from 'node:fs';
import { resolveRealPath } from '@dev3d/utils/paths';
import { quoteShellArgument } from '@dev3d/guest/protocol/denials';

const RESTRICTION_SYSCTL = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';

/** Returns the cause and the fix where AppArmor restricts the user namespaces that `bwrapPath` needs. */
export function describeAppArmorRestriction(bwrapPath: string, sysctlPath = RESTRICTION_SYSCTL): string | undefined {
  if (!existsSync(sysctlPath) || readFileSync(sysctlPath, 'utf8').trim() !== '1') return undefined;
  // AppArmor attaches a profile to the resolved path of an executable.
  const profile = `abi <abi/4.0>, profile dev3d-bwrap "${resolveRealPath(bwrapPath)}" flags=(unconfined) { userns, }`;
  return `AppArmor restricts user namespaces on this machine, as it does by default on Ubuntu 24.04. To allow them for bubblewrap only, run: echo ${quoteShellArgument(profile)} | sudo tee /etc/apparmor.d/dev3d-bwrap && sudo apparmor_parser -r /etc/apparmor.d/dev3d-bwrap && dev3d doctor`;
}
