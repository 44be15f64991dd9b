import type { PluginGrants, Problem } from '@dev3d/core';

/**
 * If a failure was caused by access that the manifest declares and the pre-flight withholds, returns the denied
 * operation and how to grant it. The host's own hint, to declare the access, would be misleading.
 */
export function findWithheldAccess(
  problems: readonly Problem[],
  withheld: PluginGrants,
): { cause: string; mend: string } | undefined {
  const denial = problems.find(({ code }) => code === 'access-denied');
  if (denial?.remediation?.action !== 'grant') return undefined;
  const { operation, kind } = denial.details;
  const { network = [], spawn, env = [], read = [], write = [] } = withheld;
  const [deniedHost = ''] = denial.remediation.access.network ?? [];
  const host = /^[\w.:-]+$/.test(deniedHost) ? deniedHost : '<host>';
  const hintsByKind: Record<string, string | false | undefined> = {
    network: network.length > 0 && `Pass "dev3d test --network ${host}", or the option "grants" or "servers".`,
    spawn: spawn && 'Pass "dev3d test --spawn", or the option "grants".',
    env: env.length > 0 && 'Pass "dev3d test --secret NAME=value", or the option "secrets".',
    read: read.length + write.length > 0 && 'Pass "dev3d test --read <path>", or the option "grants".',
    write: write.length > 0 && 'Pass "dev3d test --write <path>", or the option "grants".',
  };
  const mend = hintsByKind[String(kind)];
  return mend ? { cause: `the pre-flight does not allow ${String(operation)}.`, mend } : undefined;
}
