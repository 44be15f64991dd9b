import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'remove',
  group: 'Install plugins',
  summary: 'Remove an installed plugin',
  details:
    'Its settings, grants, secrets, state and data stay for a later install from the same source and signer. A bundled plugin cannot be removed.',
  json: '{ok, id, purged}.',
  examples: ['dev3d remove acme.notes', 'dev3d remove acme.notes --purge'],
})
  .argument('<id>', "the plugin's id")
  .option('--purge', 'also delete everything stored for it, even after it has been removed', false)
  .action((id, { purge }, command) =>
    withHost(command, async (host, flags) => {
      await host.remove(id, { purge });
      printResult(flags, { ok: true, id, purged: purge }, () => [
        purge
          ? `Removed ${id}, with its settings, secrets and data.`
          : `Removed ${id}. Its settings, secrets and data are kept; --purge deletes them.`,
      ]);
    }),
  );
