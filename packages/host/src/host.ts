import type { PluginStatus } from '@dev3d/core';
import { createInstaller } from './install/installer.js';
import { Lifecycle } from './lifecycle/lifecycle.js';
import { createReadOnlyCalls } from './dispatch/read-only.js';
import { createRecordMapper } from './registry/records.js';
import type { PluginHostOptions } from './api/options.js';
import { readEnvironmentVariable, resolvePaths } from './api/paths.js';
import { createSandboxReport } from './sandbox/report.js';
import { createDispatcher } from './dispatch/dispatcher.js';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { SecretHistory } from './services/redaction/secret-history.js';
import { LimitSettings } from './registry/limit-settings.js';
import { StatusRegistry } from './services/status-registry.js';
import { StoredGuardCache } from './store/tool-guards.js';
import { Bindings } from './services/bindings.js';
import { HookRecursionTracker } from './services/hook-recursion-tracker.js';
import { createSessionDataOpener } from './registry/session-data.js';
import { Observers } from './services/observers.js';
import { PluginIndex } from './discovery/plugin-index.js';
import { PluginSet } from './registry/plugin-set.js';
import { VersionDirectories } from './lifecycle/version-directories.js';
import { validateOptions } from './validate-options.js';
import { createSandboxCapabilityCache } from './sandbox/capability-cache.js';
import { verifyEncryptionKey, withEncryption } from './store/encryption/encrypted-store.js';
import { createHomeStore } from './store/home-store.js';
import { logToStderr } from './api/log.js';
import { Scheduler } from './dispatch/schedules/scheduler.js';
import { createToolOperations } from './dispatch/tool-operations.js';
import { createToolSwitchRefresher } from './lifecycle/tool-switches.js';
import { AuditLog } from './services/audit/audit-log.js';
import { createAuditOperations, withAuditedMethods } from './services/audit/audited-methods.js';
import { CallAuditor } from './services/audit/call-auditor.js';
import { createLogFactory } from './services/log-factory.js';
import { createRequestHandler } from './services/request-handlers.js';
import { createConfigurationResolver } from './registry/configuration.js';
import { createSessionLauncher } from './registry/launch-session.js';
import { createInstanceFactory } from './registry/create-instance.js';
import { StoreWatcher } from './lifecycle/store-watcher.js';
import { createPluginOperations } from './lifecycle/plugin-operations.js';
import { createOAuthOperations } from './lifecycle/oauth-operations.js';
import { OAuthClientRegistry } from './services/oauth/client-registry.js';
import { OAuthTokenService } from './services/oauth/token-service.js';
import { createUserOperations } from './lifecycle/user-operations.js';
import { ProcessPool } from './runtime/process-pool.js';
import { UserValuesCache } from './services/user-values-cache.js';
import type { Log } from '@dev3d/guest/protocol/log';
import type { RunExclusive } from './lifecycle/transition.js';
import type { IdentifyPlugin } from './discovery/read-plugin.js';
import type { PluginHost } from './plugin-host.js';
import { createMcpServers } from './dispatch/mcp-servers.js';
import { PluginCalls } from './dispatch/plugin-calls.js';
import { McpSubscriptions } from './services/mcp-subscriptions.js';
import { UserDirectories } from './services/user-directories.js';

export type { PluginHost };

/**
 * Creates a host. It starts nothing until it is loaded.
 *
 * @example
 * await using host = createPluginHost({ pluginsDir: 'plugins' });
 * await host.load();
 * const { content } = await host.callTool('dev3d_office_echo_echo', { text: 'hello' });
 */
export function createPluginHost(options: PluginHostOptions = {}): PluginHost {
  validateOptions(options);
  const { isolation = 'process', readOnly = false, resolveHost: resolver } = options;
  const paths = resolvePaths(options);
  const { cacheDir } = paths;
  const getSandboxCapabilities = createSandboxCapabilityCache(cacheDir, options);
  const limitSettings = new LimitSettings(options);
  const limits = limitSettings.hostLimits;
  const redactor = new Redactor();
  const defaultActor = options.actor ?? readEnvironmentVariable('DEV3D_ACTOR');
  const createLog = createLogFactory(options.log ?? logToStderr, redactor, limits);
  // Created for each line, because stored limits can change `logLineLength`.
  const log: Log = (level, text) => createLog('host')(level, text);

  const unauditedStore = options.store ? withEncryption(options.store, options) : createHomeStore(paths, options, log);
  const auditLog = new AuditLog({ store: unauditedStore, redactor, defaultActor });
  const { store } = auditLog;
  const index = new PluginIndex(cacheDir);

  // Services
  const secretHistory = new SecretHistory(redactor);
  const userValues = new UserValuesCache({ store, redactor });
  const userDirectories = new UserDirectories({ store, dataRoot: paths.dataDir, log });
  const clients = new OAuthClientRegistry(store, options);
  // A refresh is not a change by the audited action that happens to cause it.
  const oauthTokens = new OAuthTokenService({ store: unauditedStore, clients, userValues, secretHistory });
  const bindings = new Bindings();
  const observers = new Observers(createLog('host'));
  const callAuditor = new CallAuditor({ store, log, defaultActor });
  if (options.auditCalls ?? readEnvironmentVariable('DEV3D_AUDIT_CALLS') === 'true')
    observers.add({ call: callAuditor.record });
  const mcpSubscriptions = new McpSubscriptions(log);
  const statuses = new StatusRegistry(redactor.redact, () =>
    observers.listeners.status.forEach((listener) => listener()),
  );
  const hookRecursionTracker = new HookRecursionTracker();
  const handleRequest = createRequestHandler({ bindings, hookRecursionTracker, redactor });

  // Registry
  const plugins: PluginSet = new PluginSet([...paths.pluginsDirs, paths.installDir], () => scheduler.scheduleSync());
  const toPluginRecord = createRecordMapper({ plugins, redactor, isolation });
  const resolveConfiguration = createConfigurationResolver({ options, paths, secretHistory, limitSettings });
  const launchSession = createSessionLauncher({
    options,
    paths,
    redactor,
    statuses,
    handleRequest,
    mcpSubscriptions,
    oauthTokens,
    openSessionData: createSessionDataOpener(store, paths.dataDir, userDirectories, options.localData),
    getSandboxCapabilities,
    createLog,
  });
  const identify: IdentifyPlugin = async (report, getBuild) =>
    (await import('./registry/identify.js')).resolveIdentity(
      report,
      { paths, limits, getSandboxCapabilities },
      getBuild,
    );
  const processPool = new ProcessPool(limits);
  const createInstance = createInstanceFactory({
    store,
    index,
    cacheDir,
    hostDirectories: [paths.home, paths.workspaceRoot],
    isolation,
    readOnly,
    identify,
    resolveConfiguration,
    launchSession,
    userValues,
    oauthTokens,
    resolver,
    processPool,
    findServedCode: (slot) => plugins.get(slot)?.code,
    onUserListingChange(pluginId, userId, isFromServer) {
      plugins.userRoutes.invalidate(userId);
      if (isFromServer)
        dispatcher.emit({ type: 'plugins.updated', state: { pluginId, status: 'loaded' }, caller: { userId } });
    },
    getSandboxCapabilities,
    createLog,
  });

  // Lifecycle
  const storeInstalledFiles = async () =>
    (await import('./install/store-installed-files.js')).storeInstalledFiles(store, paths.installDir);
  const versions = new VersionDirectories({ plugins, store, index, paths, readOnly, storeInstalledFiles, log });
  const runExclusive: RunExclusive = (slot, work) => lifecycle.runExclusive(slot, work);
  const emitPluginUpdate = (pluginId: string, status: PluginStatus | undefined): void =>
    dispatcher.emit({ type: 'plugins.updated', state: { pluginId, status } });
  const refreshToolSwitches = createToolSwitchRefresher({ store, plugins, emitPluginUpdate });
  const guardCache = new StoredGuardCache(store);
  const storeWatcher = new StoreWatcher({
    guardCache,
    refreshToolSwitches,
    plugins,
    store,
    index,
    paths,
    limitSettings,
    runExclusive,
    log,
  });
  const lifecycle: Lifecycle = new Lifecycle({
    plugins,
    versions,
    storeWatcher,
    store,
    index,
    paths,
    limits,
    startsLazily: options.start === 'lazy',
    createInstance,
    createLog,
    onTransition: emitPluginUpdate,
  });

  // Dispatch and install
  const dispatcher = createDispatcher({
    lifecycle,
    plugins,
    guardCache,
    bindings,
    observers,
    statuses,
    hookRecursionTracker,
    redactor,
    secretHistory,
    limits,
    isolation,
    createLog,
  });
  const calls = new PluginCalls({ lifecycle, plugins, redactor, limits });
  const scheduler = new Scheduler({ plugins, store, calls, createLog, isEnabled: options.schedules ?? true });
  const installer = createInstaller({
    readOnly,
    load: () => lifecycle.load(),
    loadOperations: async () =>
      (await import('./install/operations.js')).createInstallOperations({
        lifecycle,
        plugins,
        versions,
        store,
        paths,
        limits,
        redactor,
        isolation,
        readOnly,
        grants: options.grants,
        signerOptions: options,
        identify,
        resolveConfiguration,
        getSandboxCapabilities,
        toPluginRecord,
        log,
      }),
  });

  const users = createUserOperations({
    lifecycle,
    plugins,
    store,
    userValues,
    userDirectories,
    auditLog,
    toPluginRecord,
  });

  const close = async (): Promise<void> => {
    await Promise.all([scheduler.stop(), lifecycle.close()]);
    await oauthTokens.close();
    await callAuditor.flush();
    userValues.close();
    await userDirectories.close();
    // The application owns a store that it passed in, and may share it with other hosts.
    if (!options.store) await store.close();
  };

  const learnTools = (userId?: string): Promise<void> => dispatcher.learn({ waitFor: 'fast', userId });
  const host: PluginHost = {
    ...dispatcher,
    ...(readOnly && createReadOnlyCalls(dispatcher, { lifecycle, plugins, store })),
    ...installer,
    ...createToolOperations({ plugins, store, embed: options.embed, learnTools, refreshToolSwitches }),
    ...createOAuthOperations({ lifecycle, plugins, store, clients, tokens: oauthTokens, auditLog, resolver }),
    ...createAuditOperations(auditLog, callAuditor),
    ...createPluginOperations({ lifecycle, plugins, store, paths, toPluginRecord, limitSettings, users, isolation }),
    paths,
    store: unauditedStore,
    mcp: createMcpServers({ calls, plugins, mcpSubscriptions }),
    listSchedules: scheduler.listSchedules,
    runSchedule: scheduler.runSchedule,
    readOnly,
    async load({ waitFor = 'all' } = {}) {
      await Promise.all([verifyEncryptionKey(unauditedStore), lifecycle.loadAndWait(waitFor)]);
      if (!readOnly) userDirectories.watchIfUsed();
    },
    records: () => plugins.all.map((plugin) => toPluginRecord(plugin)),
    record: (id) => toPluginRecord(plugins.find(id)),
    countProcesses: () => processPool.processCount,
    probeSandbox: async () => createSandboxReport(await getSandboxCapabilities({ bypassCache: true }), {}),
    close,
    [Symbol.asyncDispose]: close,
  };
  return withAuditedMethods(host, auditLog);
}
