import { defineCommand } from '../define-command.js';
import { printResult, printWarnings } from '../terminal/output.js';
import { withFetchProgress } from '../terminal/progress.js';
import { formatTable } from '../terminal/table.js';
import { withHost } from '../with-host.js';

const MAX_DISPLAYED_RESULTS = 50;

export default defineCommand({
  name: 'search',
  group: 'Install plugins',
  summary: 'Find plugins in the catalogs',
  details: `Every word must be in a plugin's id, name, description or tags. The best ${MAX_DISPLAYED_RESULTS} are shown.`,
  json: 'an array of all the matches, each {catalog, manifest, downloadUrl, sha256, ...}.',
  examples: ['dev3d search notes', 'dev3d search --json'],
})
  .argument('[word...]', 'what to look for (default: everything)')
  .action((words, _, command) =>
    withHost(command, async (host, flags) => {
      const { plugins, warnings } = await host.search(words.join(' '), withFetchProgress());
      printWarnings(warnings);
      printResult(flags, plugins, () => {
        if (plugins.length === 0) return ['No plugin matches.'];
        const rows = plugins
          .slice(0, MAX_DISPLAYED_RESULTS)
          .map(({ manifest, catalog }) => [manifest.id, manifest.version, catalog, manifest.description.slice(0, 80)]);
        const omittedCount = plugins.length - rows.length;
        return [
          ...formatTable(rows, ['plugin', 'version', 'source', 'description']),
          ...(omittedCount > 0 ? [`... and ${omittedCount} more. Add a word, or use --json.`] : []),
        ];
      });
    }),
  );
