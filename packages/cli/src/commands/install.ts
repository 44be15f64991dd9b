import { createApprovalOptions, printDryRun, TRANSFER_OPTION, withApprovalOptions } from '../approval-options.js';
import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { withFetchProgress } from '../terminal/progress.js';
import { formatInstalled } from '../views/install-request.js';
import { formatProblems } from '../views/records.js';
import { withHost } from '../with-host.js';

export default withApprovalOptions(
  defineCommand({
    name: 'install',
    group: 'Install plugins',
    summary: 'Install or upgrade a plugin',
    details:
      'It shows the access that the plugin requests, and prompts before any of its code runs. ' +
      'The new version is started first; if that fails, the old one stays.',
    json: "the plugin's record, or with --dry-run the request.",
    examples: [
      'dev3d install acme.notes-1.2.0.tar.gz',
      'dev3d install ./notes --yes',
      'dev3d install acme.notes@^1',
      'dev3d install npm:@acme/notes@1.2.0',
      'dev3d install git+https://example.com/acme/notes.git#v1.2.0',
      'dev3d install github:acme/plugins#path:notes',
      'dev3d install https://example.com/notes.tar.gz --sha256 "$SHA256"',
    ],
  }),
)
  .argument('<source>', 'a bundle, a directory, an https URL, a catalog id, npm:<package> or git+<url>')
  .option('--sha256 <hex>', "the bundle's checksum; required for a URL")
  .option('--source <name>', 'search only this catalog')
  .option(...TRANSFER_OPTION)
  .option('--disabled', 'leave it disabled and not started, to configure it first')
  .action((source, options, command) =>
    withHost(command, async (host, flags) => {
      const installOptions = {
        ...withFetchProgress(),
        sha256: options.sha256,
        catalog: options.source,
        transferData: options.transferData,
      };
      if (options.dryRun) return printDryRun(flags, await host.previewInstall(source, installOptions));
      let printedWarnings: string[] = [];
      const record = await host.install(source, {
        ...installOptions,
        approve: createApprovalOptions(options, ({ warnings }) => (printedWarnings = warnings)),
        disabled: options.disabled,
      });
      const warnings = record.warnings.filter((warning) => !printedWarnings.includes(warning));
      printResult(flags, record, () => [...formatInstalled(record), ...formatProblems({ ...record, warnings })]);
    }),
  );
