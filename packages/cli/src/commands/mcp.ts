import { serveMcpStdio } from '@dev3d/server/mcp';
import { mayUseServices, withServices } from '../agent/with-services.js';
import { createClientConfig } from '../client-config.js';
import { defineCommand } from '../define-command.js';
import { createInterruptSignal } from '../terminal/interruption.js';
import { printToStderr, printFailure, printResult } from '../terminal/output.js';
import { createToolSearchOption } from '../tool-search-option.js';
import { createUserOption } from '../user-option.js';
import { formatProblems } from '../views/records.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'mcp',
  group: 'Use plugins',
  summary: 'Serve the plugins to an MCP client over stdio',
  details:
    "The client gets the plugins' tools, their skills as resources and their commands as prompts. Logs and problems go to stderr. It exits when stdin closes.",
  examples: ['dev3d mcp --print-config --plugins examples', 'dev3d mcp --plugins examples'],
})
  .option('--print-config', "print the entry for a client's configuration file, with absolute paths")
  .addOption(createUserOption())
  .addOption(createToolSearchOption())
  .action(async ({ printConfig, user: userId, toolSearch }, command) => {
    if (printConfig) {
      const flags = command.optsWithGlobals();
      const serverArgs = [
        ...(userId === undefined ? [] : [`--user=${userId}`]),
        ...(toolSearch ? ['--tool-search'] : []),
      ];
      const config = createClientConfig(flags, serverArgs);
      return printResult(flags, config, () => JSON.stringify(config, null, 2).split('\n'));
    }
    await withHost(
      command,
      async (host) => {
        const records = host.records();
        printToStderr(records.flatMap(formatProblems));
        if (process.stdin.isTTY)
          printToStderr(['Waiting for an MCP client. To set one up, run: dev3d mcp --print-config']);
        const needsAgent = records.some(({ manifest }) => mayUseServices(manifest));
        await withServices(host, needsAgent, () => {
          const connection = serveMcpStdio(host, {
            userId,
            toolSearch,
            onError: ({ message }) => printFailure(message),
          });
          createInterruptSignal().addEventListener('abort', () => void connection.close());
          return connection.closed;
        });
      },
      { start: 'eager', waitFor: 'none', pluginLogs: true },
    );
  });
