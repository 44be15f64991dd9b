import { formatBundleCodeTable, formatTestKitCodeTable, formatValidatorCodeTable } from './tables/diagnostics.js';
import { formatAgentLimitTable, formatHostLimitTable } from './tables/limits.js';
import { formatManifestFieldTable, formatWidgetTable } from './tables/manifest.js';
import {
  formatAgentEventTable,
  formatEventTable,
  formatHookTable,
  formatPermissionTable,
} from './tables/plugin-api.js';

const TABLES: Record<string, (argument: string) => string> = {
  agentEvents: formatAgentEventTable,
  agentLimits: formatAgentLimitTable,
  bundleCodes: formatBundleCodeTable,
  events: formatEventTable,
  hooks: formatHookTable,
  hostLimits: formatHostLimitTable,
  manifestFields: formatManifestFieldTable,
  permissions: formatPermissionTable,
  testKitCodes: formatTestKitCodeTable,
  validatorCodes: formatValidatorCodeTable,
  widgets: formatWidgetTable,
};

/** Regenerates the table between each `<!-- generated: table argument -->` and the next `<!-- end -->`. */
export function regenerateTables(page: string): string {
  const region = /^(<!-- generated: (\w+) ?(\S*) -->\n)(?:\|.*\n)*(<!-- end -->)?/gm;
  return page.replace(region, (_, marker: string, name: string, argument: string, end?: string) => {
    const generate = TABLES[name];
    if (!generate) throw new Error(`There is no table "${name}". Use one of ${Object.keys(TABLES).join(', ')}.`);
    if (!end) throw new Error(`Only a table may appear between ${marker.trim()} and its <!-- end -->.`);
    return `${marker}${generate(argument)}\n${end}`;
  });
}
