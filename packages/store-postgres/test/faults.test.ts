import { hash } from 'node:crypto';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFailed, onTestFinished } from 'vitest';
import { startScriptedModel } from '../../agent/test/fixture.js';
import { createCliFixture } from '../../cli/test/fixture.js';
import { mountSmallDisk, Replica } from './faults/cluster.js';
import { RECOVERY_TIMEOUT, verifyInvariants } from './faults/invariants.js';
import { replyToBrief, Workload } from './faults/workload.js';
import { runSql, startPostgresServer } from './postgres-server.js';
import { startTcpProxy } from './tcp-proxy.js';

/** The seed selects the order, targets and length of the faults. The scheduling of processes still varies. */
const SEED = process.env.DEV3D_FAULT_SEED ?? '1';
/** Each round injects every fault of its test once. */
const ROUND_COUNT = Number(process.env.DEV3D_FAULT_ROUNDS ?? 1);
const MAX_SUSPENSION_MS = 2_000;
const TEST_OPTIONS = { timeout: 180_000 * ROUND_COUNT };

function createRandom(name) {
  let drawCount = 0;
  const drawInteger = (limit) => hash('sha256', `${SEED} ${name} ${drawCount++}`, 'buffer').readUInt32BE() % limit;
  return {
    drawInteger,
    pick: (items) => items[drawInteger(items.length)],
    shuffle: ([...items]) => Array.from({ length: items.length }, () => items.splice(drawInteger(items.length), 1)[0]),
  };
}

/** `getOptions` returns the options of the replica with that index. */
async function createReplicas(fixture, getOptions) {
  const { config } = await startScriptedModel(replyToBrief);
  const agentConfig = { ...config, limits: { leaseMs: 3_000 } };
  return [0, 1, 2].map((index) => new Replica(fixture, { agentConfig, ...getOptions(index) }));
}

/**
 * Injects each of `faults` while a workload runs, and then verifies the stored data. A fault receives a random replica,
 * and `runWorkload`, which resolves after a random number of operations.
 */
async function runFaultTest(replicas, faults) {
  const random = createRandom('faults');
  const workload = new Workload(replicas, createRandom('workload'));
  const injectedFaults = [];
  onTestFinished(() => void workload.stop());
  onTestFailed(() => {
    const logs = replicas.map(({ outputs }) => outputs.at(-1)?.stderr.match(/^\S.*/gm)?.slice(-10));
    console.error({ SEED, injectedFaults, failureCounts: workload.failureCounts, logs });
  });
  const runWorkload = () => workload.waitForOperations(20 + random.drawInteger(40));
  const waitForWrites = async () => {
    for (const replica of replicas)
      await expect.poll(() => workload.append(replica), RECOVERY_TIMEOUT).toMatchObject({ ok: true });
  };
  await Promise.all(replicas.map((replica) => replica.start()));
  expect(await workload.upgrade(replicas[0])).toBe(true);
  await waitForWrites();
  workload.start();

  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [name, injectFault] of random.shuffle(Object.entries(faults))) {
      await runWorkload();
      injectedFaults.push(name);
      await injectFault({ replica: random.pick(replicas), runWorkload, workload });
      // A restart would hide a plugin that does not recover by itself.
      workload.allowsRestarts = false;
      await waitForWrites();
      workload.allowsRestarts = true;
    }
  }
  // Every kind of operation works again after the last fault.
  const countsAfterFaults = Object.entries(workload.acknowledged).map(([kind, ids]) => [kind, ids.length]);
  const listStalledKinds = () =>
    countsAfterFaults.filter(([kind, count]) => workload.acknowledged[kind].length === count);
  await expect.poll(listStalledKinds, RECOVERY_TIMEOUT).toEqual([]);
  await workload.stop();
  await verifyInvariants(replicas, workload);
}

async function killReplica({ replica, runWorkload }) {
  await replica.kill();
  await runWorkload();
  await replica.start();
}

it('loses no acknowledged write of three replicas on PostgreSQL', TEST_OPTIONS, async () => {
  const server = await startPostgresServer();
  onTestFinished(() => server.close());
  // A crash then loses the latest commits, unless the store overrides the setting.
  await runSql(server.url, 'ALTER ROLE dev3d SET synchronous_commit = off');
  const fixture = createCliFixture();
  const proxies = await Promise.all([0, 1, 2].map(() => startTcpProxy(server.url)));
  const replicas = await createReplicas(fixture, (index) => ({
    home: fixture.path(`home-${index}`),
    env: { DEV3D_STORE: proxies[index].url, DEV3D_ENCRYPTION_KEY: 'ab'.repeat(32) },
  }));
  for (const replica of replicas) replica.prepareHome();
  const getProxy = (replica) => proxies[replicas.indexOf(replica)];

  await runFaultTest(replicas, {
    killReplica,
    async replaceReplicaDuringOutage({ replica }) {
      await Promise.all([replica.kill(), server.stop('fast')]);
      rmSync(replica.home, { recursive: true, maxRetries: 5 });
      replica.prepareHome();
      await replica.start();
      await server.start();
    },
    async crashPostgres({ runWorkload }) {
      await server.stop('immediate');
      await runWorkload();
      await server.start();
    },
    async cutConnections({ runWorkload }) {
      for (const proxy of proxies) proxy.cutConnections();
      await runWorkload();
    },
    async dropCommitResponses({ runWorkload }) {
      for (const text of ['"append-', '"replace-', '"run-']) {
        for (const proxy of proxies) proxy.cutAfterRequest(text);
        await runWorkload();
      }
    },
    async partitionReplica({ replica, workload }) {
      getProxy(replica).startPartition();
      expect(await workload.append(replica)).toMatchObject({ ok: false });
      getProxy(replica).endPartition();
    },
  });
});

it('loses no acknowledged write of three processes on one SQLite home', TEST_OPTIONS, async () => {
  const fixture = createCliFixture();
  const replicas = await createReplicas(fixture, () => ({ home: fixture.path('home') }));
  replicas[0].prepareHome();

  await runFaultTest(replicas, {
    killReplica,
    async suspendReplica({ replica, workload }) {
      replica.sendSignal('SIGSTOP');
      // The write waits if the suspended process has the write lock.
      await Promise.race([workload.append(replicas.find((other) => other !== replica)), sleep(MAX_SUSPENSION_MS)]);
      replica.sendSignal('SIGCONT');
    },
    async killAllReplicas() {
      await Promise.all(replicas.map((replica) => replica.kill()));
      await Promise.all(replicas.map((replica) => replica.start()));
    },
  });
});

it('loses no acknowledged write of three processes on a disk that fills up', TEST_OPTIONS, async () => {
  const fixture = createCliFixture();
  const home = fixture.path('home');
  const { launcher, rootPath } = await mountSmallDisk(fixture, home);
  const replicas = await createReplicas(fixture, () => ({ home, launcher }));
  replicas[0].prepareHome(rootPath);
  const fillerPath = join(rootPath, home, 'filler');

  async function runWithFullDisk(workload, action) {
    // SQLite reuses its WAL after a checkpoint, so writes can succeed for a while. Others may also free some space.
    const fillDisk = () => expect(() => appendFileSync(fillerPath, Buffer.alloc(32 * 2 ** 20))).toThrow('ENOSPC');
    const fillAndAppend = () => {
      fillDisk();
      return workload.append(replicas[0]);
    };
    await expect.poll(fillAndAppend, RECOVERY_TIMEOUT).toMatchObject({ ok: false });
    await action();
    rmSync(fillerPath);
  }

  await runFaultTest(replicas, {
    fillDisk: ({ workload }) => runWithFullDisk(workload, () => workload.waitForOperations(150)),
    killReplicaOnFullDisk: (context) => runWithFullDisk(context.workload, () => killReplica(context)),
  });
});
