import type { StdioServer, ToolEffect } from '@dev3d/core';
import { quote } from '../../diagnostics/wording.js';
import type { FieldCursor } from '../../schema/field-cursor.js';
import type { PackageFields } from './manifest.js';

const SERVED_SCOPES = ['store:read', 'store:write', 'model:complete'];
/** Octipus never gives these to a tool with the effect `read`. */
const WRITE_SCOPE = /:(?:write|draft|send)$/;

const listUnservedScopes = (scopes: string[] = []): string[] =>
  scopes.filter((scope) => !SERVED_SCOPES.includes(scope));

export function warnAboutUnservedScopes({ host }: Partial<PackageFields>, cursor: FieldCursor): void {
  const scopes = listUnservedScopes(host);
  if (scopes.length === 0) return;
  const predicate = `has scopes that dev3d does not serve (${scopes.map((scope) => quote(scope)).join(', ')}); a tool that needs one fails`;
  cursor
    .child('host')
    .report('feature-unsupported', predicate, 'Check that the plugin is useful without them.', { onKey: true });
}

/** The manifest does not say which tool uses which scope, so every tool that could receive an unserved one is marked. */
export function getToolCaveat({ host }: PackageFields, effect: ToolEffect): { caveat: string } | undefined {
  const scopes = listUnservedScopes(host).filter((scope) => effect !== 'read' || !WRITE_SCOPE.test(scope));
  if (scopes.length === 0) return undefined;
  return {
    caveat: `[May not work: its package needs ${scopes.join(', ')} from Octipus, which this host does not provide.]`,
  };
}

export function getHostApi({ host = [], store }: PackageFields): Pick<StdioServer, 'hostApi'> | undefined {
  const scopes = SERVED_SCOPES.filter((scope) => host.includes(scope));
  return scopes.length === 0 ? undefined : { hostApi: { scopes, ...store } };
}
