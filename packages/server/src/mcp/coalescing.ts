/**
 * Notifications with the same key supersede each other, so a client that is behind needs only the latest: progress of
 * one call, a change of one list, a repeated log message. A plugin's server can log without end, so only its latest
 * message of each level is kept.
 */
export function getCoalescingKey({ method, params }: { method: string; params?: Record<string, unknown> }): string {
  if (method === 'notifications/message' && params?.logger !== 'dev3d') return JSON.stringify([method, params?.level]);
  return JSON.stringify([method, params?.progressToken ?? params]);
}
