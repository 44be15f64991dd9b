import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { BuildError, type Build } from '@dev3d/bundle/internal';
import type { PluginManifest, Problem } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import type { PluginReport } from '@dev3d/validator';
import { withIdentity, withoutIdentity } from '@dev3d/validator/internal';
import { buildPlugin } from '../formats/build-plugin.js';
import { IDENTITY_COMMAND } from '@dev3d/guest/adapters/identity-command';
import { PRIVATE_DIRECTORY } from '@dev3d/utils/atomic-write';
import { getErrorMessage } from '@dev3d/utils/errors';
import { createConfigurationResolver, type ResolveConfiguration } from './configuration.js';
import { createSessionLauncher, type LaunchSession } from './launch-session.js';
import { CallError } from '@dev3d/guest/protocol/messages';
import { getRegistrationKey } from '@dev3d/guest/protocol/registrations';
import { PluginRunner } from '../runtime/plugin-runner.js';
import { createSqliteStore } from '../store/sqlite-store.js';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { SecretHistory } from '../services/redaction/secret-history.js';
import { LimitSettings } from './limit-settings.js';
import { StatusRegistry } from '../services/status-registry.js';
import { Bindings } from '../services/bindings.js';
import { HookRecursionTracker } from '../services/hook-recursion-tracker.js';
import { createSessionDataOpener } from './session-data.js';
import { createRequestHandler } from '../services/request-handlers.js';
import type { HostPaths } from '../api/paths.js';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Log } from '@dev3d/guest/protocol/log';
import type { GetSandboxCapabilities } from '../sandbox/capability-cache.js';
import { McpSubscriptions } from '../services/mcp-subscriptions.js';
import { UserDirectories } from '../services/user-directories.js';

export interface IdentifyDependencies {
  paths: HostPaths;
  limits: Limits;
  getSandboxCapabilities: GetSandboxCapabilities;
}

const discardLog: Log = () => undefined;

/** Uses an empty store and no grants, so that code which claims another plugin's id gains nothing. */
function createIsolatedLauncher(
  { paths: hostPaths, limits, getSandboxCapabilities }: IdentifyDependencies,
  tempDirectory: string,
): { resolveConfiguration: ResolveConfiguration; launchSession: LaunchSession } {
  const paths = { ...hostPaths, dataDir: join(tempDirectory, 'data') };
  const store = createSqliteStore({ path: ':memory:' });
  const redactor = new Redactor();
  return {
    resolveConfiguration: createConfigurationResolver({
      options: {},
      paths,
      secretHistory: new SecretHistory(redactor),
      limitSettings: new LimitSettings({ limits }),
    }),
    launchSession: createSessionLauncher({
      options: {},
      paths,
      redactor,
      statuses: new StatusRegistry(redactor.redact, () => undefined),
      handleRequest: createRequestHandler({
        bindings: new Bindings(),
        hookRecursionTracker: new HookRecursionTracker(),
        redactor,
      }),
      openSessionData: createSessionDataOpener(
        store,
        paths.dataDir,
        new UserDirectories({ store, dataRoot: paths.dataDir, log: discardLog }),
      ),
      mcpSubscriptions: new McpSubscriptions(discardLog),
      getSandboxCapabilities,
      createLog: () => discardLog,
    }),
  };
}

/** Nothing can be granted to a plugin that has no id yet. */
function omitRemediations(text: string, problems: Problem[]): string {
  return problems.reduce((result, problem) => result.replaceAll(formatProblem(problem), () => problem.message), text);
}

/** Imports the entry in a sandbox with no access, and returns the exports that its adapter reports. */
async function readExports(
  report: PluginReport,
  partialManifest: PluginManifest,
  build: Build,
  { resolveConfiguration, launchSession }: ReturnType<typeof createIsolatedLauncher>,
): Promise<unknown> {
  const manifest: PluginManifest = { ...partialManifest, permissions: ['tools'], access: { workspace: 'none' } };
  const configuration = resolveConfiguration(manifest, {}, {});
  let failure: string | undefined;
  const runner = new PluginRunner({
    pluginId: manifest.id,
    limits: configuration.limits,
    log: discardLog,
    createSession: (owner) => launchSession({ manifest, report, build, configuration }, owner),
    onRegistrations: () => undefined,
    onFailure: (error) => (failure = error),
  });
  try {
    const key = getRegistrationKey(manifest, { kind: 'command', name: IDENTITY_COMMAND });
    const timeoutMs = configuration.limits.activationMs * 2;
    const outcome = await new Promise((settle) => runner.call({ key, input: '', timeoutMs, settle }));
    if (outcome instanceof CallError) throw new Error(omitRemediations(failure ?? outcome.message, outcome.problems));
    return JSON.parse(String(outcome)) as unknown;
  } finally {
    await runner.stop(0, 'its identity is known');
  }
}

/** Completes a report whose id only the plugin's code declares. A failure becomes a diagnostic. */
export async function resolveIdentity(
  report: PluginReport,
  dependencies: IdentifyDependencies,
  getBuild?: () => Promise<Build>,
): Promise<PluginReport> {
  const { manifest } = report;
  if (!manifest?.foreign?.identityOpen) return report;
  mkdirSync(dependencies.paths.cacheDir, PRIVATE_DIRECTORY);
  const tempDirectory = mkdtempSync(join(dependencies.paths.cacheDir, 'identity-'));
  const addInputs = ({ inputs }: { inputs: string[] }): void => {
    report = { ...report, inputs: [...report.inputs, ...inputs] };
  };
  try {
    const build = await (getBuild?.() ?? buildPlugin(report, tempDirectory));
    addInputs(build);
    return withIdentity(
      report,
      await readExports(report, manifest, build, createIsolatedLauncher(dependencies, tempDirectory)),
    );
  } catch (error) {
    if (error instanceof BuildError) {
      addInputs(error);
      const { diagnostics } = report;
      return { ...report, ok: false, manifest: undefined, diagnostics: [...diagnostics, ...error.diagnostics] };
    }
    return withoutIdentity(report, getErrorMessage(error));
  } finally {
    await rm(tempDirectory, { recursive: true, force: true, maxRetries: 3 });
  }
}
