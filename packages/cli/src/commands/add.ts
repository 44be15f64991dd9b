import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { withApprovalOptions } from '../approval-options.js';
import { CliError } from '../cli-error.js';
import { createRepeatableParser, defineCommand } from '../define-command.js';
import { formatError } from '../format-error.js';
import { resolvePathArgument } from '../path-arguments.js';
import { addServersWithApproval } from '../server-options.js';
import { printResult } from '../terminal/output.js';
import { formatAddedServers } from '../views/servers.js';
import { withHost } from '../with-host.js';

/** Its error does not quote the pair, which may be a credential. */
function parsePairs(pairs: string[] = [], separator: string, usage: string): Record<string, string> {
  const entries = pairs.map((pair): [string, string] => {
    const index = pair.indexOf(separator);
    if (index < 1) throw new InvalidArgumentError(`Write each as: ${usage}`);
    return [pair.slice(0, index).trim(), pair.slice(index + 1).trimStart()];
  });
  return Object.fromEntries(entries);
}

export default withApprovalOptions(
  defineCommand({
    name: 'add',
    group: 'Install plugins',
    summary: 'Install one MCP server as a plugin',
    details:
      'Its tools are named <name>__<tool>. Credentials become secrets, and the paths and URLs in its command become proposed grants. ' +
      'An npx package is resolved once and pinned.',
    json: 'the preview, the records and the failures, or with --dry-run the preview.',
    examples: [
      'dev3d add files -- npx -y @modelcontextprotocol/server-filesystem ~/notes',
      "dev3d add search --url https://example.com/mcp --header 'X-Api-Key: ${SEARCH_KEY}'",
    ],
  }),
)
  .argument('<name>', "the plugin's id")
  .argument('[command...]', "the server's command and arguments, after --")
  .option('--url <url>', 'the URL of a remote server')
  .addOption(
    new Option('--transport <name>', "the remote server's transport").choices(['streamable-http', 'sse'] as const),
  )
  .option('--header <name: value>', 'a header for a remote server; repeatable', createRepeatableParser())
  .option('--env <NAME=value>', 'an environment variable for the command; repeatable', createRepeatableParser())
  .option('--read <path>', 'also grant reading a path; repeatable', createRepeatableParser(resolvePathArgument))
  .option('--write <path>', 'also grant writing a path; repeatable', createRepeatableParser(resolvePathArgument))
  .option('--network <host>', 'also grant connecting to a host; repeatable', createRepeatableParser())
  .option('--spawn', 'also grant spawning child processes')
  .option('--disabled', 'leave it disabled and not started, to configure it first')
  .action((name, [executable, ...args], options, command) => {
    const { url, transport, read, write, network, spawn } = options;
    if ((executable === undefined) === (url === undefined))
      throw new InvalidArgumentError('Give either a command after --, or --url.');
    if (url === undefined ? (options.header ?? transport) : options.env)
      throw new InvalidArgumentError('--header and --transport need --url, and --env needs a command.');
    const env = parsePairs(options.env, '=', '--env NAME=value');
    const headers = parsePairs(options.header, ':', "--header 'Name: value'");
    const entry = {
      name,
      command: executable,
      args,
      env,
      url,
      transport,
      headers,
      access: { read, write, network, spawn },
    };
    return withHost(command, async (host, flags) => {
      const result = await addServersWithApproval(host, [entry], { ...flags, ...options });
      if (!result) return;
      const [failure] = result.failures;
      if (failure) throw new CliError(failure.code, `${name} was not added. ${formatError(failure)}`);
      printResult(flags, result, () => formatAddedServers(result));
    });
  });
