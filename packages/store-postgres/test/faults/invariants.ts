import { expect } from 'vitest';
import { USER } from './workload.js';

export const RECOVERY_TIMEOUT = { timeout: 45_000, interval: 100 };

async function readBody(responsePromise) {
  const { status, body } = await responsePromise;
  expect(status, JSON.stringify(body)).toBe(200);
  return body;
}

async function readToolValue(replica, tool, caller) {
  const result = await readBody(replica.callTool(`acme_ledger_${tool}`, {}, caller));
  expect(result).toMatchObject({ ok: true });
  return JSON.parse(result.content);
}

/** An operation whose response was lost may be stored too. */
function expectStoredOnce(storedIds, acknowledgedIds) {
  const lostIds = [...new Set(acknowledgedIds).difference(new Set(storedIds))];
  const repeatedIds = storedIds.filter((id, index) => storedIds.indexOf(id) !== index);
  expect({ lostIds, repeatedIds }).toEqual({ lostIds: [], repeatedIds: [] });
}

async function verifyState(replica, { acknowledged, conflictedIds }) {
  const { appended, replaced } = await readToolValue(replica, 'read');
  const { keys, migrations } = await readToolValue(replica, 'describe');
  expectStoredOnce(appended, acknowledged.append);
  expectStoredOnce((await readToolValue(replica, 'read', USER)).appended, acknowledged.userAppend);
  expectStoredOnce(replaced, acknowledged.replace);
  expectStoredOnce(migrations, acknowledged.upgrade);
  expect(replaced.filter((id) => conflictedIds.includes(id))).toEqual([]);
  expect(keys.filter((key) => key.startsWith('replace-')).sort()).toEqual(replaced.sort());
}

/** Returns what every replica must agree on. */
async function verifyInstalls(replica, { acknowledged }) {
  const { version, secretNumber } = await readToolValue(replica, 'describe');
  expect(version).toBeGreaterThanOrEqual(acknowledged.upgrade.at(-1));
  expect(secretNumber).toBeGreaterThanOrEqual(acknowledged.secret.at(-1));
  const plugins = await readBody(replica.send('GET /plugins'));
  expect(plugins.filter(({ status }) => status !== 'loaded')).toEqual([]);
  const pluginIds = plugins.map(({ id }) => id).sort();
  expectStoredOnce(pluginIds, acknowledged.install);
  return { version, secretNumber, pluginIds };
}

async function verifyRuns(replica, { acknowledged, endedRuns }) {
  const listRuns = () => readBody(replica.send('GET /runs?limit=1000'));
  const listActiveRuns = async () => (await listRuns()).filter(({ status }) => !['done', 'failed'].includes(status));
  await expect.poll(listActiveRuns, RECOVERY_TIMEOUT).toEqual([]);
  const briefs = (await listRuns()).map(({ brief }) => brief);
  expectStoredOnce(briefs, []);
  for (const id of acknowledged.run) await readBody(replica.send(`GET /runs/${id}`));
  for (const run of endedRuns) {
    expect(await readBody(replica.send(`GET /runs/${run.id}`))).toEqual(run);
    expect((await readBody(replica.send(`GET /sessions/${run.sessionId}`))).messages).toHaveLength(4);
  }
  const appendedBriefs = endedRuns
    .filter(({ turns }) => turns[0].toolCalls[0].status === 'ok')
    .map(({ brief }) => brief);
  expect(appendedBriefs).not.toEqual([]);
  expectStoredOnce((await readToolValue(replica, 'read')).appended, appendedBriefs);
}

/** Checks the stored data on every replica against what the stopped `workload` recorded. */
export async function verifyInvariants(replicas, workload) {
  expect(workload.violations).toEqual([]);
  // A change reaches the other replicas asynchronously.
  const countDistinctInstalls = async () => {
    const installs = await Promise.all(replicas.map((replica) => verifyInstalls(replica, workload)));
    return new Set(installs.map((install) => JSON.stringify(install))).size;
  };
  await expect.poll(countDistinctInstalls, RECOVERY_TIMEOUT).toBe(1);
  for (const replica of replicas) await verifyState(replica, workload);
  await verifyRuns(replicas[0], workload);
}
