import type { AddServersOptions, AddServersResult, PluginHost, ServerSource } from '@dev3d/host';
import { formatConsentFlag, listMissingConsents, isPromptable, type ApprovalFlags } from './approval-options.js';
import { CliError } from './cli-error.js';
import type { GlobalOptions } from './define-command.js';
import { confirm } from './terminal/input.js';
import { printResult, printToStderr } from './terminal/output.js';
import { withFetchProgress } from './terminal/progress.js';
import { formatServersPreview } from './views/servers.js';

/** Prints the one approval screen, and decides from the flags or a terminal prompt. */
function createServersApproval(flags: ApprovalFlags): AddServersOptions['approve'] {
  return (preview) => {
    printToStderr([...formatServersPreview(preview), '']);
    const missingConsents = listMissingConsents(preview.needs, flags);
    if (missingConsents.length === 0) return true;
    if (isPromptable(missingConsents)) return confirm('Approve?');
    const missingFlags = missingConsents.map(formatConsentFlag).join(' ');
    throw new CliError('approval-needed', `No server was added. To agree to the above, add: ${missingFlags}`);
  };
}

/** Adds the servers of `source`. With `--dry-run` it prints the preview, and returns undefined. */
export async function addServersWithApproval(
  host: PluginHost,
  source: ServerSource,
  flags: GlobalOptions & ApprovalFlags & { disabled?: boolean },
): Promise<AddServersResult | undefined> {
  const options = { ...withFetchProgress(), variables: process.env };
  if (!flags.dryRun) {
    const approve = flags.approve ?? createServersApproval(flags);
    return host.addServers(source, { ...options, approve, disabled: flags.disabled });
  }
  const preview = await host.previewServers(source, options);
  const approvalHint =
    preview.needs.length > 0 ? ['', `To approve exactly this, add: --approve ${preview.fingerprint}`] : [];
  printResult(flags, preview, () => [...formatServersPreview(preview), ...approvalHint]);
  if (preview.failures.length > 0) process.exitCode = 1;
  return undefined;
}
