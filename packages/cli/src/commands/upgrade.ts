import { formatCommand } from '@dev3d/core/internal';
import { HostError, type PluginHost, type UpgradeOptions } from '@dev3d/host';
import { createApprovalOptions, printDryRun, withApprovalOptions } from '../approval-options.js';
import { defineCommand, type GlobalOptions } from '../define-command.js';
import { formatError } from '../format-error.js';
import { printToStderr, printFailure, printResult } from '../terminal/output.js';
import { withFetchProgress } from '../terminal/progress.js';
import { toSingleLine } from '../terminal/text.js';
import { formatInstalled } from '../views/install-request.js';
import { printChange } from '../views/records.js';
import { formatOutOfRange } from '../views/updates.js';
import { withHost } from '../with-host.js';

function printUpgradeError(flags: GlobalOptions, id: string, code: string, message: string): void {
  process.exitCode = 1;
  if (flags.json) printResult(flags, { ok: false, id, error: { code, message } }, () => []);
  else printFailure(message);
}

async function listOutdatedIds(host: PluginHost, flags: GlobalOptions, options: UpgradeOptions): Promise<string[]> {
  const { updates, outOfRange, failures } = await host.outdated(options);
  for (const { id, error } of failures)
    printUpgradeError(flags, id, 'source-failed', `${id} was not checked: ${error}`);
  if (updates.length + outOfRange.length + failures.length === 0) printToStderr(['No source offers a newer version.']);
  if (!options.latest && outOfRange.length > 0) printToStderr(formatOutOfRange(outOfRange));
  return [...new Set([...updates, ...(options.latest ? outOfRange : [])].map(({ id }) => id))];
}

export default withApprovalOptions(
  defineCommand({
    name: 'upgrade',
    group: 'Install plugins',
    summary: 'Upgrade plugins from their sources',
    details:
      'Each goes to the newest version that this dev3d can run, within the range it was installed with. A failed upgrade does not affect the others.',
    json: 'a line for each plugin, with its record or its error.',
    examples: ['dev3d upgrade', 'dev3d upgrade acme.notes --latest', 'dev3d upgrade acme.notes --approve-new-access'],
  }),
)
  .argument('[id...]', 'the plugins (default: all that are outdated)')
  .option('--latest', 'install the newest release even outside the range, and drop the range')
  .action((ids, options, command) =>
    withHost(command, async (host, flags) => {
      const fetchOptions = { ...withFetchProgress(), latest: options.latest };
      const upgrade = async (id: string): Promise<void> => {
        const request = options.dryRun && (await host.previewUpgrade(id, fetchOptions));
        if (request) {
          printDryRun(flags, request);
          return;
        }
        const record =
          !options.dryRun && (await host.upgrade(id, { ...fetchOptions, approve: createApprovalOptions(options) }));
        if (record) {
          printChange(flags, record, formatInstalled(record));
          return;
        }
        const range = options.latest ? undefined : host.record(id).install?.origin.range;
        const status =
          range === undefined
            ? `${id} is up to date.`
            : `${id} is up to date within the range ${range}. To leave the range: ${formatCommand('upgrade', id, '--latest')}`;
        printChange(flags, host.record(id), [toSingleLine(status)]);
      };
      for (const id of ids.length > 0 ? ids : await listOutdatedIds(host, flags, fetchOptions)) {
        await upgrade(id).catch((error: unknown) => {
          if (!(error instanceof HostError)) throw error;
          printUpgradeError(flags, id, error.code, formatError(error));
        });
      }
    }),
  );
