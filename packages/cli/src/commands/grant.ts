import { parseGrantOptions, withAccessOptions } from '../access-options.js';
import { defineCommand } from '../define-command.js';
import { formatAccess } from '../views/access.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

export default withAccessOptions(
  defineCommand({
    name: 'grant',
    group: 'Set up plugins',
    summary: "Show or extend the access of a plugin's code",
    details: 'With no flag it shows the current access. A relative path starts at the current directory.',
    json: "the plugin's record, with the outcome in its access.",
    examples: [
      'dev3d grant acme.notes',
      'dev3d grant acme.notes --read ~/notes --network api.example.com:443',
      'dev3d grant acme.notes --workspace-access write',
    ],
  }),
).action((id, options, command) =>
  withHost(command, async (host, flags) => {
    const grants = parseGrantOptions(options);
    const record = grants ? await host.grant(id, grants) : host.record(id);
    printChange(flags, record, formatAccess(record));
  }),
);
