import { join } from 'node:path';
import { formatDiagnostic, readPlugin } from '@dev3d/validator';
import { CliError } from '../cli-error.js';
import { DECLARATIONS_FILE, writeDeclarations } from '../declarations.js';
import { defineCommand } from '../define-command.js';
import { resolvePathArgument } from '../path-arguments.js';
import { printResult } from '../terminal/output.js';
import { toSingleLine } from '../terminal/text.js';

export default defineCommand({
  name: 'types',
  group: 'Write plugins',
  summary: "Write the types of a plugin's settings and secrets",
  details:
    `It writes ${DECLARATIONS_FILE} beside plugin.json. With that file in the "include" of tsconfig.json, a key that ` +
    'the manifest does not declare fails to compile. "dev3d dev" keeps the file current.',
  json: '{file, changed}.',
  examples: ['dev3d types', 'dev3d types notes'],
})
  .argument('[directory]', "the plugin's directory (default: the current one)", resolvePathArgument)
  .action((path = process.cwd(), _, command) => {
    const { manifest, directory, diagnostics } = readPlugin(path);
    if (!manifest) throw new CliError('invalid-plugin', diagnostics.map(formatDiagnostic).join('\n'));
    const result = { file: join(directory, DECLARATIONS_FILE), changed: writeDeclarations(directory, manifest) };
    printResult(command.optsWithGlobals(), result, () => [
      toSingleLine(result.changed ? `Wrote ${result.file}.` : `${result.file} is current.`),
    ]);
  });
