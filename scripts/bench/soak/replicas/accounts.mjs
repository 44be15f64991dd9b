import assert from 'node:assert/strict';
import { REDIRECT_URL } from '../../../../packages/host/test/authorization-server.ts';
import { ChangeCounter } from './change-counter.mjs';
import { TOKEN_KEY } from './plugins.mjs';

/** The host counts a token's lifetime from the moment at which it has read the response. */
const EXPIRY_TOLERANCE_MS = 2_000;

/** The users' OAuth grants. The server revokes a grant whose refresh token is used twice, which disconnects its user. */
export class Accounts {
  refreshCount = 0;
  #responsesByToken = new Map();
  #interruptionsByUser = new Map();
  #pendingLogins = new Map();

  /** `replica` is never killed. */
  constructor(server, replica, pluginId) {
    Object.assign(this, { server, replica, pluginId });
  }

  logIn(userId) {
    const runFlow = async () => {
      const options = { userId, redirectUrl: REDIRECT_URL };
      const { url } = await this.replica.request('startAuthorization', this.pluginId, TOKEN_KEY, options);
      await this.replica.request('completeAuthorization', await this.server.authorize(url, userId), { userId });
    };
    return this.#pendingLogins.getOrInsertComputed(userId, () =>
      runFlow().finally(() => this.#pendingLogins.delete(userId)),
    );
  }

  /** Counts the kills that may have lost a rotated refresh token. Only those may disconnect the user. */
  getInterruptions(userId) {
    return this.#interruptionsByUser.getOrInsertComputed(userId, () => new ChangeCounter());
  }

  recordInterruption(userId) {
    const interruptions = this.getInterruptions(userId);
    interruptions.started++;
    interruptions.lastTime = Date.now();
  }

  verifyToken(token, userId, callStartTime) {
    for (const response of this.server.tokenResponses.splice(0)) {
      this.#responsesByToken.set(response.access_token, response);
      if (response.grantType === 'refresh_token') this.refreshCount++;
    }
    const { accountId, issuedAt, expires_in: lifetimeSeconds } = this.#responsesByToken.get(token) ?? {};
    assert.equal(accountId, userId, `A call of ${userId} received the access token of ${accountId}.`);
    const expiredMs = callStartTime - issuedAt - lifetimeSeconds * 1_000;
    assert.ok(
      expiredMs < EXPIRY_TOLERANCE_MS,
      `A call of ${userId} received a token that expired ${expiredMs} ms before it.`,
    );
    const interruptions = this.getInterruptions(userId);
    if (issuedAt > interruptions.lastTime) interruptions.completed = interruptions.started;
  }
}
