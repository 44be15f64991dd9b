import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLIENT, startAuthorizationServer } from '../../../../packages/host/test/authorization-server.ts';
import { startPostgresServer } from '../../../../packages/store-postgres/test/postgres-server.ts';
import { times, writeFiles } from '../../harness.mjs';
import { figure, printTable } from '../../report.mjs';
import { createScratchDirectory } from '../../scratch.mjs';
import { Accounts } from './accounts.mjs';
import { CallChecker, formatSecret } from './calls.mjs';
import { ChangeCounter } from './change-counter.mjs';
import { listScheduleRuns, verifyCallLogs, verifyScheduleRuns } from './plugin-logs.mjs';
import { createVersionFiles, PLUGINS, SECRET_KEY, TOKEN_KEY } from './plugins.mjs';
import { Replica } from './replica.mjs';
import { waitUntil } from './wait-until.mjs';
import { Workload } from './workload.mjs';

const REPLICA_COUNT = 3;
const WARM_UP_FRACTION = 0.25;
const SETUP_CONCURRENCY = 8;
const ACCESS_TOKEN_SECONDS = 4;
const IDLE_TIMEOUT_MS = 1_000;
/** Longer than the host keeps its thread for schemas, and its connections to the authorization server. */
const SETTLE_MS = 5_500;

/** How much each metric of the first replica may grow after the warm-up. */
const MAX_GROWTH = { 'Heap, MB': 3, 'Resident, MB': 60, Descriptors: 0, Processes: 0 };

const isEvictable = ({ isOnDemand, isServer }) => isOnDemand || isServer;

function createHostOptions(plugins, authorizationServer) {
  const mapById = (selected, value) => Object.fromEntries(selected.map(({ id }) => [id, value]));
  return {
    encryptionKey: 'ab'.repeat(32),
    // With the default `stopMs`, an upgrade on a busy machine could end a call in flight.
    limits: { backoffMs: 0, maxProcesses: 12, stopMs: 20_000, activationMs: 30_000 },
    pluginLimits: mapById(plugins.filter(isEvictable), { idleTimeoutMs: IDLE_TIMEOUT_MS }),
    grants: mapById(
      plugins.filter(({ hasOAuth }) => hasOAuth),
      { network: [authorizationServer.host] },
    ),
  };
}

async function forEachUser(userIds, action) {
  const remainingUserIds = userIds.values();
  await Promise.all(
    times(SETUP_CONCURRENCY, async () => {
      for (const userId of remainingUserIds) await action(userId);
    }),
  );
}

/** Installs the plugins, and connects and calls each user, so that the caches of `replica` are full. */
async function setUpPlugins(replica, { plugins, userIds, checker, installVersion }) {
  for (const plugin of plugins) {
    const { id, isPerUser, isServer, hasOAuth } = plugin;
    [plugin.tool] = (await installVersion(replica, plugin, 0)).toolNames;
    if (isPerUser) await replica.request('setUserScope', id, isServer ? { secrets: [SECRET_KEY] } : { process: true });
    if (hasOAuth) await replica.request('setOAuthClient', id, TOKEN_KEY, CLIENT);
    // A schedule has no user, so it runs with the operator's values.
    if (plugin.tickSeconds) await replica.request('setSecret', id, SECRET_KEY, formatSecret(plugin, 'operator', 0));
    if (hasOAuth) await replica.request('setSecret', id, TOKEN_KEY, 'fixed-token-of-the-operator');
  }
  await forEachUser(userIds, async (userId) => {
    for (const plugin of plugins.filter(({ hasUserSecret }) => hasUserSecret))
      await replica.request('setSecret', plugin.id, SECRET_KEY, formatSecret(plugin, userId, 0), { userId });
    await checker.accounts.logIn(userId);
    for (const plugin of plugins.filter(({ isPerUser }) => !isPerUser)) await checker.call(replica, plugin, userId);
  });
}

function measureIdleReplica(replica) {
  const idleProcessCount = PLUGINS.filter((plugin) => !isEvictable(plugin)).length;
  const measure = () => replica.request('measureIfIdle', idleProcessCount);
  return waitUntil(`${replica.name} has stopped its idle processes`, measure);
}

/** Returns the metrics of the first replica once all replicas are idle. */
async function measureAfterWorkload(replicas) {
  await sleep(SETTLE_MS);
  const [metrics] = await Promise.all(replicas.map(measureIdleReplica));
  for (const replica of replicas) {
    const { startedCallCount, endedCallCount } = await replica.request('countCalls');
    assert.equal(endedCallCount, startedCallCount, `A call on ${replica.name} did not end exactly once.`);
  }
  return metrics;
}

async function waitForScheduleRuns(replicas, plugins) {
  const startTime = Date.now();
  for (const plugin of plugins) {
    const hasRunAgain = () => listScheduleRuns(replicas, plugin).at(-1)?.startTime > startTime;
    await waitUntil(`the schedule of ${plugin.id} has run after the last change`, hasRunAgain);
  }
}

const formatCounts = (counts) =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');

async function runScenario({ users, seconds, seed }, { replicas, plugins, authorizationServer }) {
  const [firstReplica, ...otherReplicas] = replicas;
  const accounts = new Accounts(authorizationServer, firstReplica, plugins.find(({ hasOAuth }) => hasOAuth).id);
  const checker = new CallChecker(accounts);
  const installVersion = (replica, plugin, version) => {
    writeFiles(plugin.directory, createVersionFiles(plugin, version, authorizationServer.oauth));
    return replica.request('install', plugin.directory);
  };
  const userIds = times(users, (index) => `user-${index}`);
  await firstReplica.start();
  await setUpPlugins(firstReplica, { plugins, userIds, checker, installVersion });
  await Promise.all(otherReplicas.map((replica) => replica.start()));

  const workload = new Workload({ replicas, plugins, userIds, checker, installVersion, seed });
  const scheduledPlugins = plugins.filter(({ tickSeconds }) => tickSeconds);
  const runPhase = async (durationMs, coversTargets) => {
    await workload.run(durationMs, { coversTargets });
    verifyCallLogs(replicas, checker.succeededCallIds);
    for (const plugin of scheduledPlugins) verifyScheduleRuns(listScheduleRuns(replicas, plugin), plugin);
    return measureAfterWorkload(replicas);
  };
  const before = await runPhase(seconds * 1_000 * WARM_UP_FRACTION, false);
  let after = await runPhase(seconds * 1_000, true);
  await waitForScheduleRuns(replicas, scheduledPlugins);
  const runCount = scheduledPlugins.flatMap((plugin) => listScheduleRuns(replicas, plugin)).length;
  const findGrownMetrics = () =>
    Object.keys(MAX_GROWTH).filter((name) => after[name] > before[name] + MAX_GROWTH[name]);
  // A schedule may have started a process at that moment. A real leak also shows in a second measurement.
  if (findGrownMetrics().length > 0) after = await measureIdleReplica(firstReplica);

  const rows = Object.keys(MAX_GROWTH).map((name) => [name, figure(before[name]), figure(after[name])]);
  printTable(
    `${users} users on ${REPLICA_COUNT} replicas`,
    [['The replica that is never killed', 'After a warm-up', 'At the end'], ...rows],
    [
      `${checker.callCount} calls, of which ${checker.succeededCallIds.size} succeeded.`,
      `Failed by a change: ${formatCounts(checker.failureCounts) || 'none'}.`,
      `${formatCounts(workload.changeCounts)}, ${accounts.refreshCount} token refreshes, ${runCount} schedule runs.`,
    ],
  );
  assert.deepEqual(findGrownMetrics(), [], 'These have grown.');
  for (const replica of replicas) await replica.request('close');
}

/** Calls tools for many users on replicas that share PostgreSQL, while plugins change and processes are killed. */
export async function soakReplicas(options, cleanup) {
  const postgres = cleanup.adopt(await startPostgresServer(), ({ close }) => close());
  const authorizationServer = cleanup.use(await startAuthorizationServer());
  authorizationServer.accessTokenSeconds = ACCESS_TOKEN_SECONDS;
  const plugins = PLUGINS.map((plugin) => ({
    ...plugin,
    directory: createScratchDirectory(),
    upgrades: new ChangeCounter(),
    settingChanges: new ChangeCounter(),
  }));
  const hostOptions = createHostOptions(plugins, authorizationServer);
  const replicas = times(REPLICA_COUNT, (index) => new Replica(`replica-${index}`, postgres.url, hostOptions));
  for (const replica of replicas) cleanup.use(replica);
  try {
    await runScenario(options, { replicas, plugins, authorizationServer });
  } catch (error) {
    for (const { name, logLines } of replicas)
      console.error([`The last log lines of ${name}:`, ...logLines].join('\n'));
    throw error;
  }
}
