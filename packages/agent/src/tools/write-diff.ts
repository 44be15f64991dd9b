import { isRecord } from '@dev3d/utils/type-guards';
import { isCredentialFile } from './credential-files.js';
import { readText } from './text-files.js';
import type { Workspace } from './workspace.js';

const MAX_DIFF_LENGTH = 100_000;
const DIFF_TIMEOUT_MS = 200;

async function readVersions(
  args: Record<string, unknown>,
  workspace: Workspace,
): Promise<[string, string] | undefined> {
  const { path, content, old_text: oldText, new_text: newText } = args;
  if (typeof oldText === 'string' && typeof newText === 'string') return [`${oldText}\n`, `${newText}\n`];
  if (typeof path !== 'string' || typeof content !== 'string') return undefined;
  const file = workspace.resolveWritable(path);
  const currentText = await readText(file, path).catch(() => '');
  // The diff is stored with the run, and reading a credential file needs an approval of its own.
  return (await isCredentialFile([workspace.toRelativePath(file), path], currentText))
    ? undefined
    : [currentText, content];
}

/** Returns the unified diff that a call to a file tool would make, unless it is too large. */
export async function createWriteDiff(args: unknown, workspace: Workspace): Promise<string | undefined> {
  if (!isRecord(args)) return undefined;
  const versions = await readVersions(args, workspace);
  if (!versions) return undefined;
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', ...versions, undefined, undefined, { timeout: DIFF_TIMEOUT_MS });
  const diff = patch?.hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines]).join('\n');
  // The path is quoted, so that a line break in it cannot pose as a line of the diff.
  return diff && diff.length <= MAX_DIFF_LENGTH ? `@@ file ${JSON.stringify(args.path)}\n${diff}` : undefined;
}
