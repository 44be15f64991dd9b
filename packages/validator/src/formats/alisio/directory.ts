import { basename } from 'node:path';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { Findings, type FieldPath } from '../../diagnostics/findings.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import type { ReadResult } from '../../plugin-report.js';
import { withMetadata } from '../../schema/metadata.js';
import { FieldCursor } from '../../schema/field-cursor.js';
import { readDocument } from '../../schema/read-document.js';
import { readValue } from '../../schema/read-value.js';
import { validateEntry, entryPath } from '../entry.js';
import { ALISIO_MANIFEST, createProvisionalResult, readPackageFields } from './open-manifest.js';

const KEYWORD = 'alisio-plugin';

interface EntryField {
  entry: unknown;
  path: FieldPath;
}

function readManifestEntry(cursor: FieldCursor): EntryField {
  const schema = z.object({
    apiVersion: withMetadata(z.literal(1), { expected: 'the number 1' }),
    entry: z.optional(z.unknown()),
  });
  return { entry: readDocument(withMetadata(schema, { open: true }), cursor).entry, path: ['entry'] };
}

/** Resolves `exports` in Alisio's order of conditions, regardless of their order in the file. */
function resolveExports(value: unknown, path: FieldPath): EntryField | undefined {
  if (typeof value === 'string') return { entry: value, path };
  if (!isRecord(value)) return undefined;
  return ['.', 'import', 'node', 'default'].map((key) => resolveExports(value[key], [...path, key])).find(Boolean);
}

function readPackageEntry(cursor: FieldCursor): EntryField {
  const { keywords, exports, main } = isRecord(cursor.document) ? cursor.document : {};
  if (!Array.isArray(keywords) || !keywords.includes(KEYWORD)) {
    const fix = `Add the keyword, or an ${ALISIO_MANIFEST}.`;
    cursor
      .child('keywords')
      .withCode('alisio-keyword')
      .reject(`lacks "${KEYWORD}", which marks a package as a plugin`, fix);
  }
  return resolveExports(exports, ['exports']) ?? { entry: main ?? './index.js', path: ['main'] };
}

/** Reads a directory with alisio-plugin.json, or else an npm package. */
export function readAlisioDirectory(directory: PluginDirectory): ReadResult {
  const hasManifest = directory.has(ALISIO_MANIFEST);
  const json = directory.readManifestJson(hasManifest ? ALISIO_MANIFEST : 'package.json');
  if (!json.ok) return { ok: false, diagnostics: json.diagnostics };

  const findings = new Findings();
  const cursor = new FieldCursor(findings, json.value, 'alisio-manifest');
  const { entry: input, path } = hasManifest ? readManifestEntry(cursor) : readPackageEntry(cursor);
  const entry = readValue(
    entryPath(),
    input,
    path.reduce((parent: FieldCursor, segment) => parent.child(segment), cursor),
  );
  const problem = typeof entry === 'string' ? validateEntry(directory, entry, path) : undefined;
  if (problem) findings.add(problem);

  if (findings.hasErrors || typeof entry !== 'string') return { ok: false, diagnostics: json.locate(findings.list) };
  return createProvisionalResult(entry.replace(/^\.\//, ''), basename(directory.root), readPackageFields(directory));
}
