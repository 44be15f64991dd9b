import { API_VERSION, type PluginContributions } from '@dev3d/core';
import { checkManifest, formatFieldPath, type Finding } from '@dev3d/validator/internal';

const ENVELOPE = { id: 'dev3d.agent', name: '-', version: '1.0.0', description: '-', apiVersion: API_VERSION };
const PERMISSIONS = ['providers', 'models', 'routing', 'agents'];

/** Reads lists by the rules, and with the defaults, that they have in a manifest. Faulty entries are left out. */
export function readAsContributions(contributes: Partial<Record<keyof PluginContributions, unknown>>): {
  lists: PluginContributions;
  findings: Finding[];
} {
  const { manifest, findings } = checkManifest({ ...ENVELOPE, permissions: PERMISSIONS, contributes });
  return { lists: manifest?.contributes ?? readAsContributions({}).lists, findings: findings.map(toConfigFinding) };
}

/** The configuration has its lists at the top level, and rejects an invalid entry where a manifest drops it. */
function toConfigFinding(finding: Finding): Finding {
  const path = finding.path.slice(1);
  const cause = finding.predicate === undefined ? finding.cause : `${formatFieldPath(path)} ${finding.predicate}.`;
  return { code: finding.code, path, cause, mend: finding.mend };
}
