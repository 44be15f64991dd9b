import type { PluginProvider, PluginRecord, Problem } from '@dev3d/core';
import { hostPatternCovers, parseHostPattern } from '@dev3d/core/internal';
import { isLoopbackHostname } from '@dev3d/utils/loopback';

/**
 * Returns why a plugin's `provider` may not receive prompts yet, or undefined if the operator has accepted its host:
 * by approving the install, by a network grant, or by using the same key variable with that origin. Nothing that the
 * manifest declares counts, and neither does a variable's name: anyone can register a domain that resembles it.
 */
export function findApprovalProblem(
  { baseUrl, keyEnvVar }: PluginProvider,
  { id, install, access, operatorHosts }: PluginRecord,
  operatorProviders: PluginProvider[],
): Problem | undefined {
  const { hostname, host, port, origin } = new URL(baseUrl);
  if (install !== null || access.trust || isLoopbackHostname(hostname)) return undefined;
  const target = { name: hostname, port: Number(port || 443) };
  const patterns = operatorHosts.flatMap((entry) => parseHostPattern(entry) ?? []);
  if (patterns.some((pattern) => hostPatternCovers(pattern, target))) return undefined;
  const createProblem = (transfer: string): Problem => ({
    code: 'access-denied',
    message: `It would send ${transfer}.`,
    details: { operation: `sending ${transfer}`, kind: 'network', isDeclarable: false },
    remediation: { action: 'grant', pluginId: id, access: { network: [host] } },
  });
  if (keyEnvVar === undefined) return createProblem(`prompts to ${origin}`);
  const isAccepted = operatorProviders.some(
    (provider) => provider.keyEnvVar === keyEnvVar && URL.parse(provider.baseUrl)?.origin === origin,
  );
  if (isAccepted) return undefined;
  return createProblem(`prompts and the value of ${keyEnvVar} to ${origin}`);
}
