import { createApprovalOptions, printDryRun, TRANSFER_OPTION, withApprovalOptions } from '../approval-options.js';
import { defineCommand } from '../define-command.js';
import { toSingleLine } from '../terminal/text.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

export default withApprovalOptions(
  defineCommand({
    name: 'approve',
    group: 'Install plugins',
    summary: 'Approve a directory that was put in the install directory',
    details: 'It also approves an installed plugin whose files have changed and now request more access.',
    json: "the plugin's record, or with --dry-run the request.",
    examples: ['dev3d approve acme.notes'],
  }),
)
  .argument('<id>', "the plugin's id")
  .option(...TRANSFER_OPTION)
  .option('--disabled', 'leave it disabled and not started, to configure it first')
  .action((id, options, command) =>
    withHost(command, async (host, flags) => {
      const { disabled, transferData } = options;
      if (options.dryRun) return printDryRun(flags, await host.previewApproval(id, { transferData }));
      const record = await host.approve(id, { approve: createApprovalOptions(options), disabled, transferData });
      printChange(flags, record, [toSingleLine(`Approved ${record.id} ${record.manifest.version}.`)]);
    }),
  );
