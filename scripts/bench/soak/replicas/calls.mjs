import assert from 'node:assert/strict';
import { ChangeCounter } from './change-counter.mjs';
import { reverseText } from './plugins.mjs';
import { KILLED } from './replica.mjs';

/** After this time a call uses its unexpired token, and the refresh continues without it. */
const EARLY_REFRESH_TIMEOUT_MS = 2_000;

export const formatSecret = (plugin, userId, number) => `secret/${plugin.id}/${userId}/${number}`;

/** Sends calls, and checks each outcome against the changes that overlapped it. */
export class CallChecker {
  callCount = 0;
  succeededCallIds = new Set();
  /** The number of calls that each kind of change has failed. */
  failureCounts = {};
  #counters = new Map();
  #states = new Map();

  constructor(accounts) {
    this.accounts = accounts;
  }

  getSecretChanges(plugin, userId) {
    return this.#getCounter('secret', plugin.id, userId);
  }

  /** Counts the kills of the process that serves `userId` on `replica`. */
  getKills(replica, plugin, userId) {
    return this.#getCounter('kill', replica.name, plugin.id, plugin.isPerUser && userId);
  }

  /** Resolves to the plugin's response, or to undefined if a change has failed the call. */
  async call(replica, plugin, userId, waitMs = 0) {
    const callId = ++this.callCount;
    const state = this.#states.getOrInsertComputed(`${plugin.id} ${userId}`, () => ({
      callCount: 0,
      maxCount: 0,
      counts: new Set(),
    }));
    state.callCount++;
    const call = {
      description: `Call ${callId} of ${userId} to ${plugin.id} on ${replica.name}`,
      callId,
      userId,
      plugin,
      state,
      startTime: Date.now(),
      maxCountAtStart: state.maxCount,
      versions: plugin.upgrades.openWindow(),
      settings: plugin.settingChanges.openWindow(),
      secrets: this.getSecretChanges(plugin, userId).openWindow(),
      kills: this.getKills(replica, plugin, userId).openWindow(),
      interruptions: this.accounts.getInterruptions(userId).openWindow(),
    };
    const result = await replica.request('callTool', plugin.tool, { callId, userId, waitMs }, { caller: { userId } });
    const response = result.ok ? this.#verifyResponse(call, JSON.parse(result.content)) : undefined;
    const mayHaveLostToken = result === KILLED || (response && Date.now() - call.startTime >= EARLY_REFRESH_TIMEOUT_MS);
    if (plugin.hasOAuth && mayHaveLostToken) this.accounts.recordInterruption(userId);
    if (response) return response;

    const cause = findFailureCause(call, result);
    assert.ok(cause, `${call.description} failed, and no change explains it: ${JSON.stringify(result)}`);
    this.failureCounts[cause] = (this.failureCounts[cause] ?? 0) + 1;
    if (result.fault === 'not-connected') await this.accounts.logIn(userId);
    return undefined;
  }

  #getCounter(...keyParts) {
    return this.#counters.getOrInsertComputed(keyParts.join(), () => new ChangeCounter());
  }

  #verifyResponse(call, response) {
    const { description, callId, userId, plugin, versions, settings, secrets } = call;
    const check = (isValid, problem) => assert.ok(isValid, `${description} ${problem}: ${JSON.stringify(response)}`);
    response.secret = reverseText(response.secret);
    check(response.callId === callId, "received another call's response");
    check(versions.contains(response.version), `reached a version other than ${versions}`);
    check(settings.contains(response.setting), `received a setting other than ${settings}`);
    check(!plugin.isPerUser || response.firstUserId === userId, "reached another user's process");
    if (plugin.hasUserSecret) {
      response.secretNumber = Number(response.secret?.split('/').at(-1));
      check(response.secret === formatSecret(plugin, userId, response.secretNumber), 'did not receive its own secret');
      check(secrets.contains(response.secretNumber), `received a secret other than ${secrets}`);
    }
    if (plugin.hasOAuth) this.accounts.verifyToken(reverseText(response.token), userId, call.startTime);
    if (!plugin.isServer) verifyState(call, response.state, check);
    this.succeededCallIds.add(callId);
    return response;
  }
}

/** Each call increments the count in its user's state. A failed call may have done so too. */
function verifyState({ userId, state, maxCountAtStart }, { userId: ownerId, count }, check) {
  check(ownerId === userId, "received another user's state");
  check(count > maxCountAtStart && !state.counts.has(count), 'missed an acknowledged write of its state');
  check(count <= state.callCount, `found more writes in its state than the user's ${state.callCount} calls`);
  state.counts.add(count);
  state.maxCount = Math.max(state.maxCount, count);
}

/** Returns the change for which the manual allows this failure. */
function findFailureCause({ plugin, versions, kills, interruptions }, result) {
  if (result === KILLED) return 'a replica kill';
  const { fault } = result;
  if (fault === 'unavailable' && kills.hasChange()) return 'a plugin kill';
  const isStateFailure = !plugin.isServer && ['state-unavailable', 'threw'].includes(fault);
  if (isStateFailure && versions.hasChange()) return 'the state fence of an upgrade';
  if (plugin.hasOAuth && fault === 'not-connected' && interruptions.hasChange()) return 'an interrupted token refresh';
  return undefined;
}
