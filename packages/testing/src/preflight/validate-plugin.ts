import { API_VERSION, type PluginRecord } from '@dev3d/core';
import { hasCode as hasPluginCode } from '@dev3d/core/internal';
import { findCrashes, findFailedDeactivations } from '../host-notices.js';
import { formatLogEntries } from '../log-capture.js';
import {
  getPluginDirectory,
  findMissingSecrets,
  createHostFixture,
  inspectPlugin,
  type HostFixtureOptions,
} from '../host-fixture.js';
import { checkBundle, type PreflightRun } from './check-bundle.js';
import { checkTool, type PreflightContext } from './check-tool.js';
import { findSourceLocation } from './source-location.js';
import { Findings, type PreflightReport } from './report.js';
import { findWithheldAccess } from './withheld-access.js';

const DEFAULT_CALL_TIMEOUT_MS = 10_000;

export interface PreflightOptions extends HostFixtureOptions {
  /** The timeout of each call. Default: 10 seconds. */
  timeoutMs?: number;
}

/** The host only warns when an MCP server fails to start, and runs the rest of the plugin. */
function findServerStartFailure({ problems }: PluginRecord): string | undefined {
  const outage = problems.find(
    ({ code, details }) => code === 'server-unavailable' && details.type === 'stdio' && !details.hasStarted,
  );
  return outage && String(outage.details.cause);
}

/** Starts the plugin, and returns whether it is running. */
async function checkActivation({ fixture, findings, withheld }: PreflightContext): Promise<boolean> {
  const missing = findMissingSecrets(fixture.getRecord());
  for (const { key, label } of missing) {
    const cause = `the required secret "${key}" (${label}) was not passed in, so the plugin was not started.`;
    findings.add('error', 'test-secret', cause, `Pass "dev3d test --secret ${key}=<value>", or the option "secrets".`);
  }
  const { manifest, settings } = fixture.getRecord();
  const unset = manifest.settings.filter(({ key, required }) => required && settings[key] === '');
  for (const { key, label } of unset) {
    const cause = `the required setting "${key}" (${label}) was not passed in, so the plugin was not started.`;
    findings.add(
      'error',
      'test-activation',
      cause,
      `Pass "dev3d test --setting ${key}=<value>", or the option "settings".`,
    );
  }
  if (missing.length + unset.length > 0) return false;

  const startError = await fixture.start();
  const failure = startError?.message ?? findServerStartFailure(fixture.getRecord());
  const { id, directory, hasCode } = fixture.getRecord();
  if (failure === undefined) {
    findings.passed.push(...(hasCode ? ['the module has the right shape', 'it activates'] : ['it loads']));
    return true;
  }
  const location = findSourceLocation(`${failure}\n${formatLogEntries(await fixture.getLogEntriesFrom(0))}`, directory);
  const { problems } = startError ?? fixture.getRecord();
  const denial = findWithheldAccess(problems, withheld);
  const mayNeedSetting = manifest.settings.length > 0 && !problems.some(({ code }) => code === 'build-failed');
  const settingHint = mayNeedSetting
    ? 'If it needs a setting, pass "dev3d test --setting key=value", or the option "settings".'
    : '';
  if (denial) findings.add('error', 'test-activation', `${id} did not start: ${denial.cause}`, denial.mend, location);
  else findings.add('error', 'test-activation', failure, settingHint, location);
  return false;
}

/** The host compares the declared tool names with the registered ones, by the rule of the plugin's format. */
function checkRecord({ fixture, findings }: PreflightContext): void {
  const { warnings, problems, hasCode } = fixture.getRecord();
  const newWarnings = warnings.filter((warning) => !findings.diagnostics.some(({ message }) => message === warning));
  const toolProblems = problems.filter(({ code }) => code === 'tool-not-registered' || code === 'tool-not-declared');
  for (const warning of newWarnings)
    if (!toolProblems.some(({ message }) => message === warning)) findings.add('warning', 'test-host', warning);
  for (const { code, message } of toolProblems)
    findings.add(code === 'tool-not-registered' ? 'error' : 'warning', 'test-tool-names', message);
  if (hasCode && toolProblems.length === 0) findings.passed.push('it registers the tools that it declares');
}

async function checkDeactivation({ fixture, findings, reportedCrashes }: PreflightContext): Promise<void> {
  const { running, directory } = fixture.getRecord();
  await fixture.host.close();
  const entries = await fixture.getLogEntriesFrom(0);
  for (const cause of new Set(findCrashes(entries))) {
    if (reportedCrashes.has(cause)) continue;
    const location = findSourceLocation(formatLogEntries(entries.filter(({ level }) => level === 'error')), directory);
    findings.add('error', 'test-crash', `the plugin crashed: ${cause}`, '', location);
  }
  const failures = findFailedDeactivations(entries);
  for (const failure of failures) {
    findings.add(
      'warning',
      'test-deactivation',
      failure.split('\n')[0] ?? '',
      '',
      findSourceLocation(failure, directory),
    );
  }
  if (running && failures.length === 0) findings.passed.push('it deactivates');
}

async function runPreflight(
  directory: string,
  options: PreflightOptions,
  findings: Findings,
): Promise<PreflightRun & Pick<PreflightReport, 'logs'>> {
  const outcomes: PreflightRun['outcomes'] = new Map();
  const fixture = await createHostFixture(directory, {
    ...options,
    isolation: 'process',
    inspectPort: undefined,
  });
  try {
    const withheld = await fixture.applyOptions({ offline: true });
    const preflight = {
      fixture,
      reportedCrashes: new Set<string>(),
      findings,
      outcomes,
      withheld,
      timeoutMs: options.timeoutMs ?? DEFAULT_CALL_TIMEOUT_MS,
    };
    if (await checkActivation(preflight)) {
      checkRecord(preflight);
      for (const tool of fixture.host.contributions().tools) await checkTool(tool, preflight);
      await checkDeactivation(preflight);
    }
  } finally {
    await fixture.dispose();
  }
  return { findings, outcomes, logs: fixture.log.entries };
}

/**
 * The pre-flight: validates a plugin, starts it in the sandbox, calls each tool on arguments made from its schema, and
 * stops it. Then it does the same with the packed bundle, and compares the results.
 * The plugin gets a temporary workspace, and no network, settings or secrets but those passed in. A plugin's
 * errors are in the report; the promise rejects only for options that are invalid for the plugin.
 *
 * @example
 * const { errors } = await validatePlugin('.', { secrets: { token: 'for-the-test' } });
 * assert.deepEqual(errors, []);
 */
export async function validatePlugin(
  directory: string | URL,
  options: PreflightOptions = {},
): Promise<PreflightReport> {
  const pluginDirectory = getPluginDirectory(directory);
  const findings = new Findings();
  const { ok, manifest, diagnostics } = await inspectPlugin(pluginDirectory, options);
  findings.diagnostics.push(...diagnostics);
  if (!ok) return findings.toReport();
  findings.passed.push('the manifest is valid', `its apiVersion suits a host of API ${API_VERSION}`);

  const sourceRun = await runPreflight(pluginDirectory, options, findings);
  if (manifest && hasPluginCode(manifest) && findings.toReport().ok) {
    await checkBundle({
      directory: pluginDirectory,
      sourceRun,
      read: (path) => inspectPlugin(path, options),
      runPreflight: (path) => runPreflight(path, options, new Findings()),
    });
  }
  return findings.toReport(sourceRun.logs);
}
