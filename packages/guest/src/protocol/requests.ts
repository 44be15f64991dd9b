import type { PluginPermission } from '@dev3d/core';
import type { StateRequest } from './state.js';

/** The requests that a plugin may send, with the permission for each. The host serves a `blocking` one from memory. */
export const REQUESTS = {
  'models.complete': { permission: 'models', blocking: false },
  'models.list': { permission: 'models', blocking: false },
  'sessions.spawn': { permission: 'agents', blocking: true },
  'sessions.run': { permission: 'agents', blocking: false },
  'sessions.get': { permission: 'agents', blocking: true },
  'sessions.children': { permission: 'agents', blocking: true },
  'sessions.cancel': { permission: 'agents', blocking: true },
  'sessions.enqueue': { permission: 'agents', blocking: true },
  'sessions.setStatus': { permission: 'agents', blocking: true },
  'ui.select': { permission: 'ui', blocking: false },
  'ui.ask': { permission: 'ui', blocking: false },
  'ui.open': { permission: 'ui', blocking: true },
  'ui.interactive': { permission: 'ui', blocking: true },
  /** Its permission is that of the kind which it lists. */
  'resources.list': { permission: undefined, blocking: true },
} as const satisfies Record<string, { permission: PluginPermission | undefined; blocking: boolean }>;

export type RequestName = keyof typeof REQUESTS;

/** `callId` is the host's call that the plugin is serving, or 0. */
export type Request = [name: RequestName, args: unknown[], callId: number];

/**
 * A request on `BLOCKING_FD`. The host first processes `precedingCount` messages of the main channel, to preserve
 * order.
 */
export type BlockingMessage = [precedingCount: number, request: Request | StateRequest];
export type BlockingReply = [errorMessage: string | null, value?: unknown];
