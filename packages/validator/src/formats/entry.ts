import { formatFieldPath, type FieldPath, type Finding } from '../diagnostics/findings.js';
import { quote } from '../diagnostics/wording.js';
import type { PluginDirectory } from '../plugin-directory.js';
import { matching } from '../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../schema/metadata.js';

const RELATIVE_PATH = /^(?![/\\]|[A-Za-z]:|[\s\S]*\.\.)\P{Cc}{1,1024}$/u;
const BUILD_OUTPUT = /^(?:\.\/)?(?:dist|build|out|lib)\//;

export function entryPath(): Schema<string> {
  const path = matching(RELATIVE_PATH, 'a relative path inside the plugin directory, with no "..", such as "index.js"');
  return withMetadata(
    withRefinement(path, (input) => input.replaceAll('\\', '/')),
    { code: 'entry-path' },
  );
}

/** Returns a finding at `path` if the module `entry` cannot be loaded. */
export function validateEntry(directory: PluginDirectory, entry: string, path: FieldPath): Finding | undefined {
  const createFinding = (code: Finding['code'], predicate: string, fix: string): Finding => ({
    code,
    path,
    cause: `entry module ${quote(entry)} ${predicate}.`,
    mend: fix,
  });
  const field = formatFieldPath(path) || 'the path';
  switch (directory.probe(entry)) {
    case 'file':
      return undefined;
    case 'missing':
      return BUILD_OUTPUT.test(entry)
        ? createFinding(
            'entry-missing',
            'does not exist: the plugin is not built',
            `Run its build, or correct ${field}.`,
          )
        : createFinding('entry-missing', 'does not exist', `Create or build the file, or correct ${field}.`);
    case 'unreadable':
      return createFinding('entry-missing', 'cannot be reached', 'Check the permissions and links on the way to it.');
    case 'not-a-file':
      return createFinding('entry-missing', 'is not a file', 'Name the module itself, such as "src/index.js".');
    case 'outside':
      return createFinding(
        'entry-outside',
        'is a link to a file outside the plugin directory',
        'Move the file into the directory.',
      );
  }
}
