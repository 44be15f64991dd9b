import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { Findings, toDiagnostic } from '../../diagnostics/findings.js';
import type { PluginReport } from '../../plugin-report.js';
import { matching, text } from '../../schema/fields.js';
import { withMetadata } from '../../schema/metadata.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { readFields } from '../../schema/read-value.js';

const CATEGORIES = [
  'model-provider',
  'methodology-harness',
  'memory',
  'subagents',
  'search',
  'tools',
  'security',
  'analytics',
  'mcp',
  'storage',
  'ui',
  'decisions',
] as const;

/** The adapter serializes each function of the default export as the string "function". */
function defaultExportSchema() {
  const exactString = (pattern: RegExp, expected: string) =>
    withMetadata(matching(pattern, expected), { verbatim: true });
  const functionMarker = withMetadata(z.literal('function'), { expected: 'a function' });
  const category = withMetadata(z.enum(CATEGORIES), { code: 'alisio-category', outcome: 'it was ignored' });
  return z.object({
    id: exactString(
      /^[a-z0-9][a-z0-9.-]{0,63}$/,
      'at most 64 lower-case letters, digits, "." and "-", such as "acme.hello"',
    ),
    version: exactString(/^(?=.{1,128}$)\d+\.\d+\.\d+(?:-[\w.-]+)?$/, 'a version such as "1.2.3" or "1.2.3-beta.1"'),
    apiVersion: withMetadata(z.literal(1), { expected: 'the number 1' }),
    name: z.optional(text),
    description: z.optional(text),
    categories: z.optional(z.array(category)),
    setup: functionMarker,
    dispose: z.optional(functionMarker),
  });
}

export function identifyAlisio(report: PluginReport, exported: unknown): PluginReport {
  const { manifest: provisional, ...rest } = report;
  if (!provisional) return report;
  const findings = new Findings();
  const cursor = new FieldCursor(findings, exported, 'alisio-contract');
  if (!isRecord(exported)) {
    const cause = "The entry's default export is not a plugin.";
    findings.add({ code: 'alisio-contract', path: [], cause, mend: 'Add: export default definePlugin({ ... })' });
  }
  const { id, version, name, description } = isRecord(exported)
    ? readFields(defaultExportSchema(), exported, cursor).fields
    : {};
  const file = join(report.directory, provisional.entry ?? '');
  const diagnostics = [...report.diagnostics, ...findings.list.map((finding) => ({ ...toDiagnostic(finding), file }))];
  if (findings.hasErrors || id === undefined || version === undefined) {
    return { ...rest, ok: false, ...(id !== undefined && { id }), diagnostics };
  }
  const { identityOpen, ...traits } = provisional.foreign ?? {};
  const toolPrefix = `p_${createHash('sha256').update(id).digest('hex').slice(0, 10)}_`;
  const identity = { id, version, name: name ?? id, description: description ?? provisional.description };
  return { ...rest, id, manifest: { ...provisional, ...identity, foreign: { ...traits, toolPrefix } }, diagnostics };
}
