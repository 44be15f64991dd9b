import type { InstallInfo, PluginRecord, SandboxReport, Problem } from '@dev3d/core';
import { hasCode, listProcesses, formatProblem } from '@dev3d/core/internal';
import type { LocationInstall } from '../discovery/plugin-locations.js';
import { redactOrigin } from '../store/origins.js';
import { hasEventContent, receivesEventContent } from '@dev3d/guest/protocol/event-metadata';
import { createUnsandboxedReport, createExecutableReport, createSandboxReport } from '../sandbox/report.js';
import { listContributionEntries } from './contributions.js';
import type { PluginInstance } from './plugin-instance.js';
import { isSandboxed } from './plugin-definition.js';
import type { Isolation } from '../api/options.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import { listSecretStatuses } from './secret-statuses.js';
import type { PluginSet } from './plugin-set.js';

function findToolNameProblems({ manifest, code, status }: PluginInstance): Problem[] {
  if (status !== 'loaded' || !code?.registrations || code.hasStartingServers) return [];
  // Without the operator's own values, only users' servers run and list tools.
  if (code.users?.servers && code.registrations.length === 0) return [];
  const declared = new Set(manifest.contributes.toolNames);
  const registered = new Set(code.registrations.filter(({ kind }) => kind === 'tool').map(({ name }) => name));
  return [
    ...[...registered]
      .filter((name) => !declared.has(name) && !manifest.foreign?.noToolNamesField)
      .map((name): Problem => ({
        code: 'tool-not-declared',
        message: `tool "${name}" is registered but not declared. Add it to contributes.toolNames.`,
        details: { name },
      })),
    ...[...declared]
      .filter((name) => !registered.has(name))
      .map((name): Problem => ({
        code: 'tool-not-registered',
        message: `tool "${name}" is ${manifest.foreign?.noToolNamesField ? 'declared' : 'in contributes.toolNames'} but was not registered.`,
        details: { name },
      })),
  ];
}

function findUnsupportedFeatures({ definition }: PluginInstance): Problem[] {
  return definition.report.diagnostics.flatMap(({ code, message }): Problem[] =>
    code === 'feature-unsupported' ? [{ code, message, details: {} }] : [],
  );
}

function getEventWarnings({ manifest, code }: PluginInstance): string[] {
  if (receivesEventContent(manifest)) return [];
  const types = (code?.registrations ?? []).filter(({ kind, name }) => kind === 'event' && hasEventContent(name));
  if (types.length === 0) return [];
  const names = types.map(({ name }) => JSON.stringify(name)).join(', ');
  return [
    `it receives only the metadata of ${names}. To receive the content, add "agents" to "permissions" in plugin.json.`,
  ];
}

export function listWarnings(plugin: PluginInstance, routingWarnings: string[] = []): string[] {
  return [
    ...plugin.definition.report.diagnostics
      .filter(({ severity }) => severity === 'warning')
      .map(({ message }) => message),
    ...plugin.configuration.warnings,
    ...plugin.notices,
    ...(plugin.code?.registrations ?? []).flatMap(({ kind, name }) => (kind === 'notice' ? name : [])),
    ...(plugin.isPending && plugin.isSlow && !plugin.code?.isRunning
      ? ['it is still starting. Its tools are available once it has started.']
      : findToolNameProblems(plugin).map(formatProblem)),
    ...getEventWarnings(plugin),
    ...routingWarnings,
    ...(plugin.reloadError === undefined ? [] : [`the last working version is still serving: ${plugin.reloadError}`]),
  ];
}

export function getSandboxReport(
  {
    manifest,
    sandboxCapabilities,
    configuration,
  }: Pick<PluginInstance, 'manifest' | 'sandboxCapabilities' | 'configuration'>,
  isolation: Isolation,
): SandboxReport | null {
  if (!hasCode(manifest)) return null;
  if (!isSandboxed(manifest, isolation))
    return createUnsandboxedReport("The plugin runs inline, with all of the application's rights.");
  const report = listProcesses(manifest).every(({ node }) => node) ? createSandboxReport : createExecutableReport;
  return sandboxCapabilities ? report(sandboxCapabilities, configuration.access.granted) : null;
}

function toInstallInfo({ version: { origin, sha256, signer }, rollbackTo }: LocationInstall): InstallInfo {
  return { origin: redactOrigin(origin), sha256, signer, rollbackTo };
}

interface Dependencies {
  plugins: PluginSet;
  redactor: Redactor;
  isolation: Isolation;
}

/** With `userId`, the tools are those that this user's own MCP servers have listed. */
export type ToPluginRecord = (plugin: PluginInstance, userId?: string) => PluginRecord;

export function createRecordMapper(dependencies: Dependencies): ToPluginRecord {
  return (plugin, userId) => toPluginRecord(plugin, dependencies, userId);
}

function toPluginRecord(
  plugin: PluginInstance,
  { plugins, redactor, isolation }: Dependencies,
  userId: string | undefined,
): PluginRecord {
  const { manifest, location, configuration, status } = plugin;
  const { redact } = redactor;
  const { granted } = configuration.access;
  const countIfLoaded = (list: unknown[]): number => (status === 'loaded' ? list.length : 0);
  const { providers, models, skills, roleTemplates, pipelines, routingRules, uiPanels } = manifest.contributes;
  const toolNames =
    userId !== undefined && plugin.code?.users?.servers
      ? [...plugins.getRoutes(userId).tools].flatMap(([name, route]) => (route.plugin === plugin ? name : []))
      : plugin.tools.map(([name]) => name).filter((name) => !plugins.routes.disabledTools.has(name));
  return {
    id: plugin.id,
    manifest,
    format: plugin.definition.report.format,
    directory: location.directory,
    source: location.source,
    enabled: configuration.enabled,
    status,
    error: plugin.error === undefined ? null : redact(plugin.error),
    warnings: listWarnings(plugin, plugins.routes.providerConflicts.get(plugin)).map(redact),
    problems: [
      ...plugin.listAvailabilityProblems(),
      ...findToolNameProblems(plugin),
      ...findUnsupportedFeatures(plugin),
    ].map((problem) => redactor.redactValue(problem)),
    hasCode: hasCode(manifest),
    running: Boolean(plugin.code?.isRunning || plugin.code?.users?.processes.isRunning),
    contributions: {
      providers: countIfLoaded(providers),
      models: countIfLoaded(models),
      skills: countIfLoaded([...skills, ...listContributionEntries(plugin, 'skills')]),
      roleTemplates: countIfLoaded(roleTemplates),
      pipelines: countIfLoaded(pipelines),
      routingRules: countIfLoaded(routingRules),
      tools: toolNames.length,
      uiPanels: countIfLoaded(uiPanels),
    },
    toolNames,
    settings: { ...configuration.settings },
    secrets: listSecretStatuses(manifest, configuration),
    access: {
      ...granted,
      read: [...granted.read],
      write: [...granted.write],
      network: [...granted.network],
      env: [...granted.env],
    },
    operatorHosts: [...configuration.access.operatorHosts],
    sandbox: getSandboxReport(plugin, isolation),
    installedAt: location.install?.version.installedAt ?? null,
    install: location.install ? toInstallInfo(location.install) : null,
    awaitsApproval: plugin.awaitsApproval,
    ...(location.install?.update !== undefined && { update: { version: location.install.update } }),
  };
}
