import type { PluginContributions, PluginManifest } from '@dev3d/core';
import { CONTRIBUTION_PERMISSIONS } from '@dev3d/core/internal';
import type { FieldCursor } from '../../schema/field-cursor.js';

/** Warns where the permissions that an operator reads do not match what the plugin contains. */
export function checkPermissions(manifest: Partial<PluginManifest>, hasEntry: boolean, cursor: FieldCursor): void {
  const { permissions, contributes } = manifest;
  if (permissions === undefined) return;

  if (hasEntry && permissions.length === 0) {
    cursor.findings.add({
      code: 'entry-without-permissions',
      path: ['permissions'],
      cause: 'The plugin declares an entry module but no permissions.',
      mend: 'List what its code needs in permissions, such as "tools" or "events".',
    });
  }
  if (!hasEntry && permissions.includes('tools')) {
    cursor.findings.add({
      code: 'tools-without-entry',
      path: ['permissions'],
      cause: 'The plugin asks for the "tools" permission but ships no code, so it cannot register one.',
      mend: 'Add an entry, or remove "tools" from permissions.',
    });
  }
  for (const [kind, permission] of Object.entries(CONTRIBUTION_PERMISSIONS)) {
    if (!contributes?.[kind as keyof PluginContributions].length || permissions.includes(permission)) continue;
    cursor
      .child('contributes')
      .child(kind)
      .report(
        'permission-undeclared',
        `has entries, but the "${permission}" permission is not listed`,
        `Add "${permission}" to permissions.`,
        { onKey: true },
      );
  }
}
