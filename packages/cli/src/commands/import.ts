import { withApprovalOptions } from '../approval-options.js';
import { formatClientConfig } from '../client-config.js';
import { defineCommand } from '../define-command.js';
import { addServersWithApproval } from '../server-options.js';
import { printResult } from '../terminal/output.js';
import { toSingleLine } from '../terminal/text.js';
import { formatAddedServers } from '../views/servers.js';
import { withHost } from '../with-host.js';

export default withApprovalOptions(
  defineCommand({
    name: 'import',
    group: 'Install plugins',
    summary: "Install each MCP server of a client's configuration file",
    details:
      'It reads the files of Claude Desktop, Claude Code, Cursor, VS Code, Gemini CLI and Codex, and never changes them. ' +
      'Each server becomes a plugin, as with add, after one approval. It prints the entry that replaces them. ' +
      'Importing again shows the difference. The status is 1 if a server was not added.',
    json: 'the preview, the records, the failures and the replacement, or with --dry-run the preview.',
    examples: ['dev3d import .mcp.json', 'dev3d import ~/.codex/config.toml --dry-run'],
  }),
)
  .argument('<file>', "the client's configuration file")
  .option('--disabled', 'leave the servers disabled and not started, to configure them first')
  .action((file, options, command) =>
    withHost(command, async (host, flags) => {
      const result = await addServersWithApproval(host, { file }, { ...flags, ...options });
      if (!result) return;
      const { servers, configKey } = result.preview;
      const addedIds = servers.map(({ id }) => id).filter((id) => !result.failures.some(({ name }) => name === id));
      const replacement = formatClientConfig(flags, configKey);
      const instructions = [
        '',
        toSingleLine(`In ${file}, replace ${addedIds.join(', ')} with:`),
        ...replacement.split('\n'),
      ];
      printResult(flags, { ...result, replacement }, () => [
        ...formatAddedServers(result),
        ...(addedIds.length > 0 ? instructions : []),
      ]);
      if (result.failures.length > 0) process.exitCode = 1;
    }),
  );
