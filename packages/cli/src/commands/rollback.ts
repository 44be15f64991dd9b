import { defineCommand } from '../define-command.js';
import { toSingleLine } from '../terminal/text.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'rollback',
  group: 'Install plugins',
  summary: 'Return a plugin to its previous version',
  details:
    'It needs no network, and keeps settings and secrets. Without --restore-data, it keeps state and data too. A second rollback reverts the first.',
  json: "the plugin's record.",
  examples: ['dev3d rollback acme.notes', 'dev3d rollback acme.notes --restore-data'],
})
  .argument('<id>', "the plugin's id")
  .option('--restore-data', 'also restore its state and data as they were at the upgrade')
  .action((id, { restoreData }, command) =>
    withHost(command, async (host, flags) => {
      const record = await host.rollback(id, { restoreData });
      printChange(flags, record, [toSingleLine(`${record.id} is back at ${record.manifest.version}.`)]);
    }),
  );
