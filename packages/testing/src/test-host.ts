import type { PanelWidget, PluginRecord, ScheduleRun } from '@dev3d/core';
import type { CallResult, LogEntry, PluginHost, PluginHostOptions } from '@dev3d/host';
import { formatDiagnostic, readWidgets } from '@dev3d/validator';
import { findCrashes, findFailedDeactivations } from './host-notices.js';
import { formatLogEntries } from './log-capture.js';
import { trackHandles } from './open-handles.js';
import { resolveToolName } from './tool-name.js';
import {
  getPluginDirectory,
  findMissingSecrets,
  createHostFixture,
  inspectPlugin,
  type HostFixture,
  type HostFixtureOptions,
} from './host-fixture.js';

const DEFAULT_LOG_TIMEOUT_MS = 3_000;

export interface TestHostOptions extends HostFixtureOptions, Pick<PluginHostOptions, 'isolation' | 'inspectPort'> {
  /** Lets `close` succeed even if calls or handles leaked. */
  allowLeaks?: boolean;
}

/** The real host. Its `callTool` also takes a tool's own name, and its `close` rejects if anything leaked. */
export interface TestHost extends PluginHost {
  /** The current record of the plugin under test. */
  readonly plugin: PluginRecord;
  /** The temporary workspace, which `close` removes. */
  readonly workspace: string;
  /** Every line so far, `debug` included, with secrets redacted. */
  readonly logs: readonly LogEntry[];
  /** Runs one of the plugin's schedules now. In a test, none runs by itself. */
  triggerSchedule(name: string): Promise<ScheduleRun>;
  /** Returns the widgets that the plugin's code renders for a panel, after the caps. */
  getPanelWidgets(id: string): Promise<PanelWidget[]>;
  /** Resolves with the first past or future log entry that matches `pattern`. `timeoutMs` defaults to 3 seconds. */
  waitForLog(pattern: string | RegExp, options?: { timeoutMs?: number }): Promise<LogEntry>;
}

async function startOrThrow(fixture: HostFixture): Promise<void> {
  await fixture.applyOptions({ offline: false });
  const missing = findMissingSecrets(fixture.getRecord()).map(({ key }) => `${key}: '...'`);
  if (missing.length > 0) {
    throw new Error(
      `${fixture.getRecord().id} requires secrets. Give createTestHost { secrets: { ${missing.join(', ')} } }.`,
    );
  }
  const failure = (await fixture.start())?.message;
  if (failure === undefined) return;
  const otherEntries = (await fixture.getLogEntriesFrom(0)).filter(({ message }) => message !== failure);
  throw new Error(`${failure}\n${formatLogEntries(otherEntries)}`.trimEnd());
}

/**
 * Starts the plugin in `directory` on the real host, in the sandbox, with a temporary home and workspace. Rejects if
 * the plugin is invalid or fails to start.
 *
 * @example
 * await using host = await createTestHost('.', { settings: { greeting: 'Hi' } });
 * const { content } = await host.callTool('greet', { name: 'Ada' });
 */
export async function createTestHost(directory: string | URL, options: TestHostOptions = {}): Promise<TestHost> {
  const pluginDirectory = getPluginDirectory(directory);
  const { ok, diagnostics } = await inspectPlugin(pluginDirectory, options);
  if (!ok)
    throw new Error(`The plugin in ${pluginDirectory} is invalid.\n${diagnostics.map(formatDiagnostic).join('\n')}`);

  const fixture = await createHostFixture(pluginDirectory, options);
  const { host, log } = fixture;
  // A sandboxed plugin's handles end with its process. An inline one's stay in the application.
  const listOpenHandles =
    options.isolation === 'inline' ? trackHandles(host.paths.cacheDir) : () => Promise.resolve([]);
  await startOrThrow(fixture).catch(async (error: unknown) => {
    await fixture.dispose();
    await listOpenHandles();
    throw error;
  });

  const inFlight = new Set<{ name: string }>();
  const unavailableMessages = new Set<string>();

  async function trackCall(name: string, pendingResult: Promise<CallResult>): Promise<CallResult> {
    const call = { name };
    inFlight.add(call);
    const result = await pendingResult;
    inFlight.delete(call);
    if (result.fault === 'unavailable') unavailableMessages.add(result.content);
    return result;
  }

  async function closeAndCheck(): Promise<void> {
    const calls = [...inFlight].map(({ name }) => `a call of ${name} was still running; await it or cancel it`);
    await host.close();
    const handles = await listOpenHandles();
    await fixture.dispose();
    // A crash that a call's result reported is left to the test's own assertions.
    const unreportedCauses = findCrashes(log.entries).filter(
      (cause) => ![...unavailableMessages].some((fault) => fault.includes(cause)),
    );
    const crashes = unreportedCauses.map((cause) => `the plugin crashed outside any call: ${cause}`);
    const leaks = [...calls, ...crashes, ...findFailedDeactivations(log.entries), ...handles];
    if (leaks.length === 0 || options.allowLeaks) return;
    throw new Error([`The test of ${fixture.getRecord().id} did not end cleanly:`, ...leaks].join('\n- '));
  }
  let closing: Promise<void> | undefined;
  const close = () => closing?.catch(() => undefined) ?? (closing = closeAndCheck());

  return {
    ...host,
    get plugin() {
      return fixture.getRecord();
    },
    workspace: host.paths.workspaceRoot,
    logs: log.entries,
    waitForLog: (pattern, { timeoutMs = DEFAULT_LOG_TIMEOUT_MS } = {}) => log.waitFor(pattern, timeoutMs),
    triggerSchedule: (name) => host.runSchedule(fixture.getRecord().id, name),
    getPanelWidgets: async (id) => readWidgets(await host.renderPanel(fixture.getRecord().id, id)).widgets,
    callTool(name, args, callOptions) {
      const tool = resolveToolName(fixture.getRecord(), name);
      return trackCall(tool, host.callTool(tool, args, callOptions));
    },
    runCommand: (name, text, callOptions) => trackCall(name, host.runCommand(name, text, callOptions)),
    close,
    [Symbol.asyncDispose]: close,
  };
}
