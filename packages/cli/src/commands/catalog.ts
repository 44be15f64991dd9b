import { defineCommand } from '../define-command.js';
import { printFailure, printResult } from '../terminal/output.js';
import { pluralize } from '../terminal/text.js';
import { parseExistingDirectory } from '../path-arguments.js';

const build = defineCommand({
  name: 'build',
  summary: 'Write catalog.json for a directory of bundles',
  details:
    'It lists every version, with relative URLs, so any static server can serve the directory. ' +
    'An invalid bundle is skipped, and the exit status is 1.',
  // eslint-disable-next-line dev3d/vocabulary -- `refused` is part of the --json output.
  json: '{ok, file, entries, refused}.',
  examples: ['dev3d catalog build site --name acme'],
})
  .argument('<directory>', 'contains .tar.gz or .tgz bundles, at any depth', parseExistingDirectory)
  .option('--name <name>', "the catalog's name (default: its current name, or the directory's)")
  .option('--homepage <url>', 'a page about the catalog')
  .action(async (directory, options, command) => {
    const { buildCatalog } = await import('@dev3d/host/sources');
    const { file, catalog, refused: rejected } = await buildCatalog(directory, options);
    for (const { file: bundle, error } of rejected) printFailure(`${bundle} was left out: ${error}`);
    if (rejected.length > 0) process.exitCode = 1;
    const entries = catalog.plugins.length;
    printResult(command.optsWithGlobals(), { ok: rejected.length === 0, file, entries, refused: rejected }, () => [
      `Wrote ${file}, which lists ${pluralize(entries, 'bundle')}.`,
    ]);
  });

export default defineCommand({
  name: 'catalog',
  group: 'Write plugins',
  summary: 'Publish bundles as a catalog',
  examples: ['dev3d catalog build site'],
}).addCommand(build);
