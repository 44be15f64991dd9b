import { validateManifest } from '@dev3d/validator';

export const identity = {
  id: 'acme.notes',
  name: 'Notes',
  version: '1.0.0',
  description: 'Keeps notes.',
  apiVersion: '1',
};

/** Validates the smallest manifest with these fields added. */
export function validateFields(fields: object) {
  return validateManifest({ ...identity, ...fields });
}

/** Each diagnostic as `code field`. */
export function listProblems({ diagnostics }: { diagnostics: { code: string; field: string }[] }) {
  return diagnostics.map(({ code, field }) => `${code} ${field}`.trim());
}

/** Validates contributions of one kind, with their permission listed. */
export function validateContributions(kind: string, ...entries: unknown[]) {
  const permissions = ['providers', 'models', 'skills', 'agents', 'pipelines', 'routing', 'ui', 'tools'];
  const report = validateFields({ entry: 'index.js', permissions, contributes: { [kind]: entries } });
  return { ...report, kept: report.manifest?.contributes[kind], faults: listProblems(report) };
}
