import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { withHost } from '../with-host.js';

const deleteUser = defineCommand({
  name: 'delete',
  summary: 'Delete everything that is stored for a user',
  details: "That is the user's settings, secrets, connections, state, runs and sessions, for all plugins.",
  json: '{deleted}, with the id.',
  examples: ['dev3d user delete u-1042'],
})
  .argument('<id>', "the user's id")
  .action((userId, _, command) =>
    withHost(command, async (host, flags) => {
      await host.deleteUser(userId);
      printResult(flags, { deleted: userId }, () => [`Nothing is stored for the user ${userId} now.`]);
    }),
  );

export default defineCommand({
  name: 'user',
  group: 'Set up plugins',
  summary: "Delete a user's data",
  details: 'To act for a user, pass --user to config, secret, call or command.',
  examples: ['dev3d user delete u-1042'],
}).addCommand(deleteUser);
