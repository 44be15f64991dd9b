import type { PluginContributionCounts, PluginRecord } from '@dev3d/core';
import { MANIFEST_FILE } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { pluralize, styled, type Line, type Span } from '../terminal/text.js';
import { formatProblems, formatStatus } from '../views/records.js';
import { withHost } from '../with-host.js';

const CONTRIBUTION_LABELS: Record<keyof PluginContributionCounts, string> = {
  tools: 'tool',
  providers: 'provider',
  models: 'model',
  routingRules: 'rule',
  skills: 'skill',
  roleTemplates: 'role',
  pipelines: 'pipeline',
  uiPanels: 'panel',
};

function formatContributions({ contributions }: PluginRecord): string {
  return (Object.keys(CONTRIBUTION_LABELS) as (keyof typeof CONTRIBUTION_LABELS)[])
    .filter((kind) => contributions[kind] > 0)
    .map((kind) => pluralize(contributions[kind], CONTRIBUTION_LABELS[kind]))
    .join(', ');
}

function formatSandboxStatus({ hasCode, access, sandbox }: PluginRecord): Span {
  if (!hasCode) return styled('dim', 'none');
  if (access.trust) return styled('yellow', 'trusted');
  if (sandbox?.files === 'unenforced') return styled('red', 'not sandboxed');
  const isFullyEnforced =
    sandbox && [sandbox.files, sandbox.network, sandbox.processes].every((kind) => kind === 'enforced');
  return isFullyEnforced ? 'sandboxed' : styled('yellow', 'partly sandboxed');
}

function formatEmptyState({ pluginsDirs, installDir }: PluginHost['paths']): Line[] {
  return [
    `No plugins were found. A plugin is a directory with a ${MANIFEST_FILE}, directly inside one of these:`,
    ...[...pluginsDirs, installDir].map((directory) => `  ${directory}`),
    'Pass another with --plugins <directory>, or add one with: dev3d install <source>',
  ];
}

function formatPluginList(host: PluginHost): Line[] {
  const records = host.records();
  if (records.length === 0) return formatEmptyState(host.paths);
  const plugins = records.map((record) => [
    record.id,
    record.manifest.version + (record.update ? ` (${record.update.version} available)` : ''),
    formatStatus(record),
    formatSandboxStatus(record),
    record.install?.origin.kind ?? record.source,
    formatContributions(record),
  ]);
  const tools = host.contributions().tools.map(({ name, effect, description }) => {
    return [name, effect, description.length > 70 ? `${description.slice(0, 69).trimEnd()}…` : description];
  });
  return [
    ...formatTable(plugins, ['plugin', 'version', 'status', 'code', 'from', 'contributes']),
    ...(tools.length > 0 ? ['', ...formatTable(tools, ['tool', 'effect', 'description'])] : []),
    ...records.flatMap(formatProblems),
  ];
}

export default defineCommand({
  name: 'list',
  group: 'Use plugins',
  summary: 'Show the plugins, their tools and their problems',
  details:
    'It starts the code of enabled plugins, so it shows what really loads. A plugin that is slow to start is shown with a warning, unless you pass --wait or --json.',
  json: 'an array of plugin records.',
  examples: ['dev3d list', 'dev3d list --plugins examples --json'],
})
  .option('--wait', 'wait until every plugin has started or failed', false)
  .action(({ wait }, command) =>
    withHost(command, (host, flags) => printResult(flags, host.records(), () => formatPluginList(host)), {
      start: 'eager',
      // A script would mistake a partial list of tools for the complete one.
      waitFor: wait || command.optsWithGlobals().json ? 'all' : 'fast',
    }),
  );
