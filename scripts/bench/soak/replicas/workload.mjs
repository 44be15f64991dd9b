import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { times } from '../../harness.mjs';
import { formatSecret } from './calls.mjs';
import { SECRET_KEY } from './plugins.mjs';
import { KILLED } from './replica.mjs';
import { waitUntil } from './wait-until.mjs';

const CALLER_COUNT = 12;
/** These users make half of the calls, so that replicas compete for one user's state and refresh token. */
const HOT_USER_COUNT = 4;
/** Longer than a new version waits for the old one's calls, so that some changes make the two overlap. */
const LONG_CALL_MS = 700;
const LONG_CALL_INTERVAL = 100;
/** The delay before a change that the run has to wait for. */
const MAX_REQUIRED_DELAY_MS = 1_000;

function createRandom(seed) {
  const generator = xoroshiro128plus(seed);
  const drawInteger = (limit) => uniformInt(generator, 0, limit - 1);
  return { drawInteger, pick: (items) => items[drawInteger(items.length)] };
}

/** Runs concurrent calls and changes on random replicas. The first replica is never killed. */
export class Workload {
  changeCounts = {};
  #nextSeed;

  constructor({ replicas, plugins, userIds, checker, installVersion, seed }) {
    Object.assign(this, { replicas, plugins, userIds, checker, installVersion });
    this.#nextSeed = seed * 1_000;
  }

  /** Continues past `durationMs` until each kind of change has occurred: once, or with `coversTargets` for each target. */
  async run(durationMs, { coversTargets }) {
    const { plugins, replicas } = this;
    const pluginsWithSecret = plugins.filter(({ hasUserSecret }) => hasUserSecret);
    const changes = [
      { name: 'upgrades', apply: this.#upgrade, targets: plugins, maxDelayMs: 3_000 },
      { name: 'setting changes', apply: this.#changeSetting, targets: plugins, maxDelayMs: 3_000 },
      { name: 'secret changes', apply: this.#changeSecret, targets: pluginsWithSecret, maxDelayMs: 1_000 },
      { name: 'plugin kills', apply: this.#killPlugin, targets: plugins, maxDelayMs: 2_000 },
      { name: 'replica kills', apply: this.#killReplica, targets: replicas.slice(1), maxDelayMs: 20_000 },
    ];
    const deadline = performance.now() + durationMs;
    let uncoveredKindCount = changes.length;
    const isUnfinished = () => performance.now() < deadline || uncoveredKindCount > 0;

    const repeatChange = async ({ name, apply, targets, maxDelayMs }) => {
      const random = createRandom(this.#nextSeed++);
      const uncovered = new Set(coversTargets ? targets : [random.pick(targets)]);
      for (;;) {
        const dueTime = performance.now() + random.drawInteger(uncovered.size > 0 ? MAX_REQUIRED_DELAY_MS : maxDelayMs);
        await waitUntil('the next change is due', () => performance.now() >= dueTime || !isUnfinished());
        if (!isUnfinished()) return;
        const target = random.pick(uncovered.size > 0 ? [...uncovered] : targets);
        await apply.call(this, target, random);
        if (uncovered.delete(target) && uncovered.size === 0) uncoveredKindCount--;
        this.changeCounts[name] = (this.changeCounts[name] ?? 0) + 1;
      }
    };
    const weightedPlugins = plugins.flatMap((plugin) => times(plugin.weight, () => plugin));
    const repeatCall = async () => {
      const random = createRandom(this.#nextSeed++);
      while (isUnfinished()) {
        const plugin = random.pick(weightedPlugins);
        const waitMs = random.drawInteger(LONG_CALL_INTERVAL) === 0 ? LONG_CALL_MS : random.pick([0, 0, 1, 5]);
        await this.checker.call(this.#pickReplica(random), plugin, this.#pickUser(random, plugin), waitMs);
      }
    };
    await Promise.all([...changes.map(repeatChange), ...times(CALLER_COUNT, repeatCall)]);
  }

  #pickReplica(random) {
    const index = random.drawInteger(this.replicas.length);
    return this.replicas[index].isReady ? this.replicas[index] : this.replicas[0];
  }

  /** Most other users' calls to a per-user plugin start a process, which would dominate the run. */
  #pickUser(random, { isPerUser }) {
    const isHot = random.drawInteger(isPerUser ? 4 : 2) > 0;
    return random.pick(isHot ? this.userIds.slice(0, HOT_USER_COUNT) : this.userIds);
  }

  /** Repeats `sendRequest` if its replica is killed, and then calls `plugin` until `isApplied` on each replica. */
  async #applyChange({ random, plugin, userId = this.userIds[0], sendRequest, isApplied }) {
    while ((await sendRequest(this.#pickReplica(random))) === KILLED);
    const waitForReplica = (replica) =>
      waitUntil(`a change of ${plugin.id} has reached ${replica.name}`, async () => {
        const response = replica.isReady && (await this.checker.call(replica, plugin, userId));
        return response && isApplied(response);
      });
    await Promise.all(this.replicas.map(waitForReplica));
  }

  #upgrade(plugin, random) {
    return plugin.upgrades.track((number) => {
      const sendRequest = (replica) => this.installVersion(replica, plugin, number);
      return this.#applyChange({ random, plugin, sendRequest, isApplied: ({ version }) => version === number });
    });
  }

  #changeSetting(plugin, random) {
    return plugin.settingChanges.track((number) => {
      const sendRequest = (replica) => replica.request('configure', plugin.id, { setting: String(number) });
      return this.#applyChange({ random, plugin, sendRequest, isApplied: ({ setting }) => setting === number });
    });
  }

  #changeSecret(plugin, random) {
    const userId = this.#pickUser(random, plugin);
    return this.checker.getSecretChanges(plugin, userId).track((number) => {
      const secret = formatSecret(plugin, userId, number);
      const sendRequest = (replica) => replica.request('setSecret', plugin.id, SECRET_KEY, secret, { userId });
      const isApplied = (response) => response.secret === secret;
      return this.#applyChange({ random, plugin, userId, sendRequest, isApplied });
    });
  }

  #killPlugin(plugin, random) {
    const replica = this.#pickReplica(random);
    const userId = this.userIds[random.drawInteger(Math.min(HOT_USER_COUNT, this.userIds.length))];
    return this.checker.getKills(replica, plugin, userId).track(async () => {
      const result = await replica.request('callTool', plugin.tool, { kill: true }, { caller: { userId } });
      if (result === KILLED && plugin.hasOAuth) this.checker.accounts.recordInterruption(userId);
      assert.ok(!result.ok, `A call that killed ${plugin.id} succeeded.`);
    });
  }

  async #killReplica(replica, random) {
    await replica.kill();
    await sleep(random.drawInteger(1_000));
    await replica.start();
  }
}
