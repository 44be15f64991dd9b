import { onTestFinished, vi } from 'vitest';
import { REDIRECT_URL, startAuthorizationServer } from './authorization-server.js';

export async function startTestServer() {
  const server = await startAuthorizationServer();
  onTestFinished(() => server[Symbol.asyncDispose]());
  return server;
}

/** Starts an authorization, signs in as `account`, and returns the callback URL. */
export async function getCallbackUrl(host, server, id, userId, account = userId ?? 'operator') {
  const { url } = await host.startAuthorization(id, undefined, { userId, redirectUrl: REDIRECT_URL });
  return server.authorize(url, account);
}

export async function logIn(host, ...rest) {
  return host.completeAuthorization(await getCallbackUrl(host, ...rest));
}

/** Moves the wall clock of the hosts and the authorization server forward, and keeps it running. */
export function advanceClock(seconds) {
  const now = vi.isMockFunction(Date.now) ? Date.now.getMockImplementation() : Date.now;
  const spy = vi.spyOn(Date, 'now').mockImplementation(() => now() + seconds * 1000);
  onTestFinished(() => spy.mockRestore());
}
