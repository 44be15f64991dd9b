import { describeOrigin } from '@dev3d/host/internal';
import { defineCommand } from '../define-command.js';
import { printToStderr, printFailure, printResult } from '../terminal/output.js';
import { withFetchProgress } from '../terminal/progress.js';
import { formatTable } from '../terminal/table.js';
import { formatOutOfRange } from '../views/updates.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'outdated',
  group: 'Install plugins',
  summary: 'Show the plugins that have a newer version',
  details:
    'Each is looked up in the catalog, registry or repository it came from, within the range it was installed with. Releases outside the range are listed on stderr. If a lookup fails, the exit status is 1.',
  json: 'an array of {id, version, available, origin}.',
  examples: ['dev3d outdated'],
}).action((_, command) =>
  withHost(command, async (host, flags) => {
    const { updates, outOfRange, failures } = await host.outdated(withFetchProgress());
    for (const { id, error } of failures) printFailure(`${id} was not checked: ${error}`);
    if (failures.length > 0) process.exitCode = 1;
    if (outOfRange.length > 0) printToStderr(formatOutOfRange(outOfRange));
    const rows = updates.map(({ id, version, available, origin }) => [id, version, available, describeOrigin(origin)]);
    printResult(flags, updates, () =>
      rows.length > 0
        ? formatTable(rows, ['plugin', 'version', 'available', 'from'])
        : [outOfRange.length > 0 ? 'No newer version is within range.' : 'No newer version was found.'],
    );
  }),
);
