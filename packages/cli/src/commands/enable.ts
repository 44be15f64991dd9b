import { defineCommand } from '../define-command.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'enable',
  group: 'Set up plugins',
  summary: 'Enable a plugin, or retry a failed one',
  details: 'The plugin is read from disk again. If it still fails, the exit status is 1.',
  json: "the plugin's record.",
  examples: ['dev3d enable acme.notes'],
})
  .argument('<id>', "the plugin's id")
  .action((id, _, command) =>
    withHost(command, async (host, flags) => printChange(flags, await host.enable(id), [`${id} is enabled.`])),
  );
