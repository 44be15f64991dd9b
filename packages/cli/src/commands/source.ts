import { defineCommand } from '../define-command.js';
import { printResult, printWarnings } from '../terminal/output.js';
import { withFetchProgress } from '../terminal/progress.js';
import { formatTable } from '../terminal/table.js';
import { pluralize, toSingleLine } from '../terminal/text.js';
import { withHost } from '../with-host.js';

const add = defineCommand({
  name: 'add',
  summary: 'Add a catalog',
  details:
    'It is read once, to check it. A URL that ends in a slash refers to the catalog.json under it. A git repository, a directory or the URL of a marketplace.json is a Claude Code marketplace.',
  json: '{name, url, entries, warnings}.',
  examples: ['dev3d source add https://plugins.example.com/catalog.json', 'dev3d source add github:acme/marketplace'],
})
  .argument('<url>', 'https, or http on loopback; for a marketplace, also a git source or a directory')
  .option('--name <name>', "its local name (default: the catalog's own name)")
  .action((url, { name }, command) =>
    withHost(command, async (host, flags) => {
      const added = await host.addCatalog(url, { ...withFetchProgress(), name });
      printWarnings(added.warnings);
      printResult(flags, added, () => [
        toSingleLine(`Added "${added.name}", which lists ${pluralize(added.entries, 'bundle')}.`),
      ]);
    }),
  );

const list = defineCommand({
  name: 'list',
  summary: 'Show the catalogs',
  json: 'an array of {name, url}.',
  examples: ['dev3d source list'],
}).action((_, command) =>
  withHost(command, async (host, flags) => {
    const catalogs = await host.catalogs();
    const rows = catalogs.map(({ name, url }) => [name, url]);
    printResult(flags, catalogs, () =>
      rows.length > 0
        ? formatTable(rows, ['name', 'url'])
        : ['There are no sources. Add one with: dev3d source add <url>'],
    );
  }),
);

const remove = defineCommand({
  name: 'remove',
  summary: 'Remove a catalog',
  details: 'Plugins that came from it stay, and get no upgrades.',
  json: '{name, url}.',
  examples: ['dev3d source remove acme'],
})
  .argument('<name>', 'its name or URL')
  .action((name, _, command) =>
    withHost(command, async (host, flags) => {
      const removed = await host.removeCatalog(name);
      printResult(flags, removed, () => [toSingleLine(`Removed "${removed.name}".`)]);
    }),
  );

export default defineCommand({
  name: 'source',
  group: 'Install plugins',
  summary: 'Add, list and remove catalogs',
  examples: ['dev3d source add https://plugins.example.com/catalog.json', 'dev3d source list'],
})
  .addCommand(add)
  .addCommand(list)
  .addCommand(remove);
