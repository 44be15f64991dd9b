import { defineCommand } from '../define-command.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'disable',
  group: 'Set up plugins',
  summary: 'Disable a plugin',
  details: 'Its contributions are unregistered. Its settings, secrets, grants and data stay.',
  json: "the plugin's record.",
  examples: ['dev3d disable acme.notes'],
})
  .argument('<id>', "the plugin's id")
  .action((id, _, command) =>
    withHost(command, async (host, flags) => printChange(flags, await host.disable(id), [`${id} is disabled.`])),
  );
