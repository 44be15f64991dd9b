import { InvalidArgumentError } from '@commander-js/extra-typings';
import { createRepeatableParser, defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'scope',
  group: 'Set up plugins',
  summary: "Show or choose what is per user: an MCP server's secrets and settings, or a plugin's process",
  details:
    'Each user then sets their own value with --user, and gets a process or connection of their own. ' +
    'What the manifest declares with "scope": "user" is always per user, and is not listed.',
  json: '{secrets, settings, process}, as stored.',
  examples: [
    'dev3d scope github --secret GITHUB_TOKEN',
    'dev3d scope acme.notes --process',
    'dev3d scope github --reset GITHUB_TOKEN',
  ],
})
  .argument('<id>', "the plugin's id")
  .option('--secret <key>', 'make this secret per user; repeatable', createRepeatableParser())
  .option('--setting <key>', 'make this setting per user; repeatable', createRepeatableParser())
  .option('--reset <key>', "make this secret or setting the operator's again; repeatable", createRepeatableParser())
  .option('--process', 'run a process for each user')
  .option('--no-process', 'run one process for all users, where no value needs more')
  .action((id, { secret = [], setting = [], reset = [], process }, command) =>
    withHost(command, async (host, flags) => {
      const current = await host.getUserScope(id);
      const unknownKey = reset.find((key) => ![...current.secrets, ...current.settings].includes(key));
      if (unknownKey !== undefined)
        throw new InvalidArgumentError(`"${unknownKey}" of ${id} was not made per user, so it cannot be reset.`);
      if (secret.length + setting.length + reset.length > 0 || process !== undefined) {
        const isKept = (key: string): boolean => !reset.includes(key);
        const secrets = [...current.secrets.filter(isKept), ...secret];
        await host.setUserScope(id, { secrets, settings: [...current.settings.filter(isKept), ...setting], process });
      }
      const choice = await host.getUserScope(id);
      const rows = [
        ['secrets', choice.secrets.join(', ') || 'none'],
        ['settings', choice.settings.join(', ') || 'none'],
        ['process', choice.process ? 'always' : 'if a value of an MCP server is per user'],
      ];
      printResult(flags, choice, () => formatTable(rows, ['kind', 'per user']));
    }),
  );
