import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { pluralize } from '../terminal/text.js';
import { resolvePathArgument } from '../path-arguments.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'export',
  group: 'Install plugins',
  summary: 'Copy the installed plugins to a directory, for an image',
  details:
    'Named in DEV3D_PLUGINS_DIR, the directory works with any home and may be read-only. Nothing stored is copied.',
  json: 'an array of the ids.',
  examples: ['dev3d export /opt/plugins'],
})
  .argument('<directory>', 'a new or empty directory', resolvePathArgument)
  .action((directory, _, command) =>
    withHost(command, async (host, flags) => {
      const ids = await host.exportInstalled(directory);
      printResult(flags, ids, () => [`Copied ${pluralize(ids.length, 'plugin')} to ${directory}.`]);
    }),
  );
