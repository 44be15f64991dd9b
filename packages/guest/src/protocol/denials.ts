import { formatRemediation, type PluginManifest, type PluginGrants, type Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { isLoopbackHost } from '@dev3d/utils/loopback';

export { quoteShellArgument } from '@dev3d/core/internal';

/** A permission that a plugin needs and is not granted. */
export type MissingPermission =
  | { kind: 'read' | 'write' | 'network' | 'env'; value: string }
  | { kind: 'workspace'; value: 'read' | 'write' }
  | { kind: 'spawn' | 'native' | 'sampling' | 'trust' };

function toGrants(permission: MissingPermission): PluginGrants {
  if (permission.kind === 'workspace') return { workspace: permission.value };
  return { [permission.kind]: 'value' in permission ? [permission.value] : true };
}

export function formatGrantCommand(pluginId: string, permission: MissingPermission): string {
  return formatRemediation({ action: 'grant', pluginId, access: toGrants(permission) });
}

export function formatSecretCommand(pluginId: string, key: string): string {
  return formatRemediation({ action: 'set-secret', pluginId, key });
}

/** The plugin that was denied. A foreign plugin's manifest has no `access` field. */
export type DeniedPlugin = Pick<PluginManifest, 'id' | 'foreign'>;

/** A denied operation, such as `reading /etc/hosts`. It names no plugin, so it cannot ask for access for another. */
export interface Denial {
  operation: string;
  permission: MissingPermission;
}

export function createDenialProblem({ id, foreign }: DeniedPlugin, { operation, permission }: Denial): Problem {
  // Only the operator can allow loopback, so a line in plugin.json would lead to the next denial.
  const isLoopback = permission.kind === 'network' && isLoopbackHost(permission.value);
  const isDeclarable =
    !foreign?.operatorGrantsAccess && !isLoopback && !['sampling', 'trust'].includes(permission.kind);
  return {
    code: 'access-denied',
    message: `${id} was denied ${operation}.`,
    details: { operation, kind: permission.kind, isDeclarable },
    remediation: { action: 'grant', pluginId: id, access: toGrants(permission) },
  };
}

/** Describes the denied operation, with the manifest line and the command that would each allow it. */
export function formatDenial(plugin: DeniedPlugin, operation: string, permission: MissingPermission): string {
  const message = formatProblem(createDenialProblem(plugin, { operation, permission }));
  if (!plugin.foreign?.undeclaredSecrets || permission.kind !== 'env') return message;
  const command = formatRemediation({
    action: 'set-secret',
    pluginId: plugin.id,
    key: permission.value,
    env: permission.value,
  });
  return `${message}\nTo store a value for it instead, run: ${command}`;
}

/** Formats `host` and `port` in the syntax of `access.network`. */
export function formatHostAndPort(host: string, port: number): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}

export const ACCESS_DENIED = 'ERR_ACCESS_DENIED';

/** The maximum number of denials that accompany one failure. */
export const MAX_REPORTED_DENIALS = 3;
