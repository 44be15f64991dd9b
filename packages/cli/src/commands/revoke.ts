import { InvalidArgumentError } from '@commander-js/extra-typings';
import { parseGrantOptions, withAccessOptions } from '../access-options.js';
import { defineCommand } from '../define-command.js';
import { formatAccess } from '../views/access.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

export default withAccessOptions(
  defineCommand({
    name: 'revoke',
    group: 'Set up plugins',
    summary: "Restrict the access of a plugin's code",
    details: 'It revokes access that was granted, and access that the manifest declares.',
    json: "the plugin's record, with the outcome in its access.",
    examples: ['dev3d revoke acme.notes --network api.example.com:443', 'dev3d revoke acme.notes --trust'],
  }),
).action((id, options, command) => {
  const grants = parseGrantOptions(options);
  if (!grants)
    throw new InvalidArgumentError(
      `Pass a flag for the access to revoke. "dev3d grant ${id}" shows the current access.`,
    );
  return withHost(command, async (host, flags) => {
    const record = await host.revoke(id, grants);
    printChange(flags, record, formatAccess(record));
  });
});
