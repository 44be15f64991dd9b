import { formatRemediation, type PluginManifest } from '@dev3d/core';
import type { PluginLocation } from '../discovery/plugin-locations.js';
import {
  listCapabilities,
  findUnapprovedCapabilities,
  withApprovedWorkspace,
  restrictToApproved,
} from './capabilities.js';
import { describeCapability } from './describe-capability.js';

interface ApprovalResult {
  manifest: PluginManifest;
  /** The error that prevents the plugin from loading. */
  problem?: string;
  notices: string[];
}

/** Returns the effective manifest: unchanged for a bundled plugin, otherwise restricted to the approved capabilities. */
export function applyApproval({ source, id, install }: PluginLocation, manifest: PluginManifest): ApprovalResult {
  if (source === 'bundled') return { manifest, notices: [] };
  const approveCommand = formatRemediation({ action: 'approve', pluginId: manifest.id });
  if (id !== undefined && id !== manifest.id) {
    const problem = `it was installed as "${id}", but its files now declare "${manifest.id}". Install it again.`;
    return { manifest: restrictToApproved({ ...manifest, id }, []), problem, notices: [] };
  }
  if (!install) {
    const problem = `it waits for approval, because it was not put there by an install. To review it, run: ${approveCommand}`;
    return { manifest: { ...manifest, access: { workspace: 'none' } }, problem, notices: [] };
  }
  const { approved } = install.version;
  const unapproved = findUnapprovedCapabilities(approved, listCapabilities(manifest)).map(describeCapability);
  const effective = withApprovedWorkspace(manifest, approved);
  if (unapproved.length === 0) return { manifest: effective, notices: [] };
  const notice = `its files changed after approval, and it may not ${unapproved.join('; ')}. To review that, run: ${approveCommand}`;
  return { manifest: restrictToApproved(effective, approved), notices: [notice] };
}
