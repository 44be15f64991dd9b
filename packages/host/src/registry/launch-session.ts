import { mkdirSync } from 'node:fs';
import type { Build } from '@dev3d/bundle/internal';
import type { PluginManifest } from '@dev3d/core';
import type { OAuthTokenService } from '../services/oauth/token-service.js';
import { createServerAuthorizer } from './server-authorizer.js';
import type { PluginReport } from '@dev3d/validator';
import { getValidator } from '../schema/validator-cache.js';
import { getPluginPath } from '../discovery/own-path.js';
import { PRIVATE_DIRECTORY } from '@dev3d/utils/atomic-write';
import { ensureCachedScript } from '../sandbox/cached-script.js';
import guestSource from '@dev3d/guest/main?embed';
import { createRateLimitedLog, type Log } from '@dev3d/guest/protocol/log';
import type { NetworkPolicy } from '../network/connect.js';
import type { Activation } from '@dev3d/guest/protocol/messages';
import { createInlineRuntime } from '../runtime/inline/transport.js';
import type { McpRuntimeOptions } from '../runtime/mcp/client.js';
import { createProcessRuntime } from '../runtime/process/transport.js';
import { Session, type SessionHooks } from '../runtime/session.js';
import type { SessionState } from '../runtime/session-services.js';
import type { TransportFactory } from '../runtime/transport.js';
import { listUserHostSettings } from '../sandbox/access.js';
import { inlineSourceMap } from '../sandbox/inspection.js';
import { planLaunch } from '../sandbox/launch-plan.js';
import { createSessionServices } from '../services/create-session-services.js';
import type { OpenSessionData, SessionData, SessionDataRequest } from './session-data.js';
import type { HandleRequest } from '../services/request-handlers.js';
import type { CreateLog } from '../api/log.js';
import type { HostPaths } from '../api/paths.js';
import type { PluginHostOptions, Resolver } from '../api/options.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { StatusRegistry } from '../services/status-registry.js';
import type { GetSandboxCapabilities } from '../sandbox/capability-cache.js';
import type { McpSubscriptions } from '../services/mcp-subscriptions.js';
import { withLogUser } from '../services/log-factory.js';
import { selectUserSubscriptions, withRequestUser, withUserHome } from './users/user-session.js';

interface LaunchOptions extends SessionDataRequest {
  installed?: boolean;
  manifest: PluginManifest;
  report: PluginReport;
  /** Absent for a plugin of MCP servers. */
  build: Build | undefined;
}

interface Dependencies {
  options: Pick<PluginHostOptions, 'isolation' | 'inspectPort' | 'resolveHost'>;
  paths: HostPaths;
  redactor: Redactor;
  statuses: StatusRegistry;
  handleRequest: HandleRequest;
  mcpSubscriptions: McpSubscriptions;
  /** Absent for a launch that only identifies a plugin. */
  oauthTokens?: OAuthTokenService;
  openSessionData: OpenSessionData;
  getSandboxCapabilities: GetSandboxCapabilities;
  createLog: CreateLog;
}

/** Starts one session of a plugin's code, in the runtime that its format and the host's isolation select. */
export type LaunchSession = (launch: LaunchOptions, hooks: SessionHooks) => Promise<Session>;

function createActivation(
  { manifest, report, build, configuration }: LaunchOptions,
  { dataDir, isLocalDataUndeclared }: SessionData,
  paths: HostPaths,
): Activation {
  const declaredKeys = new Set(manifest.secrets?.filter(({ oauth }) => !oauth).map(({ key }) => key));
  return {
    manifest,
    settings: configuration.settings,
    secrets: Object.fromEntries(Object.entries(configuration.secrets).filter(([key]) => declaredKeys.has(key))),
    directory: report.directory,
    workspaceRoot: paths.workspaceRoot,
    usedStateBytes: 0,
    dataDir,
    isLocalDataUndeclared,
    file: build?.file ?? '',
    limits: configuration.limits,
  };
}

function createNetworkPolicy(
  { manifest, configuration: { access, hostsOfCallsInFlight, isPublicOnly } }: LaunchOptions,
  resolver: Resolver | undefined,
): NetworkPolicy {
  return {
    pluginId: manifest.id,
    foreign: manifest.foreign,
    get hosts() {
      return [...access.granted.network, ...Array.from(hostsOfCallsInFlight, ({ hosts }) => hosts).flat()];
    },
    operatorHosts: access.operatorHosts,
    isPublicOnly,
    resolver,
  };
}

async function createTransportFactory(
  launch: LaunchOptions,
  activation: Activation,
  { options, paths, redactor, handleRequest, mcpSubscriptions, oauthTokens, getSandboxCapabilities }: Dependencies,
  { log, getState }: Pick<McpRuntimeOptions, 'log' | 'getState'>,
): Promise<TransportFactory> {
  const { build, configuration, installed = false } = launch;
  const policy = createNetworkPolicy(launch, options.resolveHost);
  if (!build) {
    const { createMcpRuntime } = await import('../runtime/mcp/transport.js');
    const { manifest, limits } = activation;
    // No server format can declare these permissions. The runtime uses them only during a call, for sampling and elicitation.
    const permissions = [...manifest.permissions, 'models' as const, 'ui' as const];
    const requester = { manifest: { ...manifest, permissions }, limits, ownRedactor: configuration.redactor };
    return createMcpRuntime({
      activation,
      secrets: configuration.secrets,
      env: configuration.env,
      access: configuration.access,
      installed,
      policy,
      createAuthorizer: (name) =>
        createServerAuthorizer(name, { manifest, configuration, tokens: oauthTokens, resolver: options.resolveHost }),
      paths,
      getSandboxCapabilities,
      redact: redactor.redact,
      redactValue: redactor.redactValue,
      redactOwnSecrets: configuration.redactor.redactValue,
      callService: (call) => handleRequest(requester, call, { isActivating: false }),
      subscriptions: launch.user ? selectUserSubscriptions(mcpSubscriptions, launch.user.userId) : mcpSubscriptions,
      log,
      getState,
    });
  }
  if (options.isolation === 'inline') return createInlineRuntime(activation);

  const { launcher } = await getSandboxCapabilities();
  const { script, cacheFile } = await ensureCachedScript(paths.cacheDir, guestSource);
  const plan = planLaunch(launcher, {
    dataDir: activation.dataDir,
    limits: activation.limits,
    access: configuration.access.granted,
    acceptsUserHosts: listUserHostSettings(launch.manifest).length > 0,
    codeDirectories: [getPluginPath(launch.report), ...build.packageDirs],
    scripts: [script, cacheFile, build.file],
    nodeArguments: [script],
    paths,
  });
  const { inspectPort } = options;
  if (inspectPort !== undefined) inlineSourceMap(activation.file);
  return createProcessRuntime(
    plan,
    { activation, env: configuration.env, guards: plan.guards, inspectPort },
    policy,
    log,
  );
}

/** Returns a log that source-maps each stack trace to the plugin's own files. */
function createStackLog(file: string, writeLog: Log): Log {
  return (level, stack, ...details) =>
    void import('@dev3d/bundle/internal').then(({ mapStack }) => writeLog(level, mapStack(stack, file), ...details));
}

export function createSessionLauncher(dependencies: Dependencies): LaunchSession {
  const { paths, openSessionData, createLog } = dependencies;
  return async (request, hooks) => {
    const { limits, redactor: ownRedactor, userId } = request.configuration;
    const isShared = userId === undefined;
    const handleRequest = isShared ? dependencies.handleRequest : withRequestUser(dependencies.handleRequest, userId);
    // Every user sees the host's statuses.
    const statuses = isShared ? dependencies.statuses : undefined;
    using cleanup = new DisposableStack();
    const data = await openSessionData(request.manifest.id, request);
    cleanup.use(data.lock);
    const launch = isShared
      ? request
      : { ...request, configuration: withUserHome(request.configuration, data.dataDir) };
    const activation = createActivation(launch, data, paths);
    for (const directory of [activation.dataDir, paths.workspaceRoot]) mkdirSync(directory, PRIVATE_DIRECTORY);
    const writeLog = withLogUser(createLog(`plugin:${launch.manifest.id}`, limits.logLineLength), userId);
    // One line more than the guest's limit, for its notice that it is dropping lines.
    const log = createRateLimitedLog(writeLog, limits.logLinesPerSecond + 1);
    const logStack = createRateLimitedLog(createStackLog(activation.file, writeLog), limits.logLinesPerSecond);
    const getState = (): SessionState => state;
    const [connect, { state, usedBytes }] = await Promise.all([
      createTransportFactory(launch, activation, { ...dependencies, handleRequest }, { log, getState }),
      data.states.openSession({
        storageKey: launch.configuration.storageKey,
        stateBytes: limits.stateBytes,
        isInline: dependencies.options.isolation === 'inline',
      }),
    ]);
    activation.usedStateBytes = usedBytes;
    const services = createSessionServices(activation, { state, statuses, handleRequest, ownRedactor, log });
    const session = new Session(connect, activation, {
      ...hooks,
      services: { ...services, dispose: () => services.dispose().finally(() => sessionCleanup.dispose()) },
      log,
      logStack,
      getValidator: (schema) => getValidator(schema, paths.cacheDir),
    });
    const sessionCleanup = cleanup.move();
    return session;
  };
}
