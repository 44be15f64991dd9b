import { findUserIdProblem } from '@dev3d/host/internal';
import { MAX_TIMER_MS } from '@dev3d/utils/timers';
import { ServerError } from '../rest/errors.js';

/** Who sent a request, as `authenticate` returns it. */
export interface AuthenticatedUser {
  userId: string;
  /** An operator may use every route, and act for any user. Default: false. */
  operator?: boolean;
  /** When the credential expires, in epoch milliseconds. Streams that it opened end then. */
  expiresAt?: number;
}

/** Returns nothing to reject the request with 401. It must not read the request's body. */
export type Authenticate = (
  request: Request,
) => AuthenticatedUser | null | undefined | Promise<AuthenticatedUser | null | undefined>;

/** The token's holder is an operator without a `userId`. */
export type Identity =
  { operator: true; userId?: string; expiresAt?: number } | { operator: false; userId: string; expiresAt?: number };

export const OPERATOR: Identity = { operator: true };

const TOKEN_ACTOR = 'api-token';

export const getActor = ({ userId }: Identity): string => userId ?? TOKEN_ACTOR;

/** Returns undefined if `authenticate` rejects the request, or if the client has disconnected meanwhile. */
export async function authenticateRequest(authenticate: Authenticate, request: Request): Promise<Identity | undefined> {
  // Hono creates the signal at its first use, and would miss a disconnect before that.
  const { signal } = request;
  const user = await authenticate(request);
  if (!user || signal.aborted) return undefined;
  // A missing `userId` would select every user's data.
  const problem = findUserIdProblem(user.userId);
  if (problem !== undefined) throw new TypeError(`authenticate returned an invalid user: ${problem}`);
  return { userId: user.userId, operator: user.operator === true, expiresAt: user.expiresAt };
}

/** Calls `onExpiry` when the credential of `identity` expires, unless the result is disposed first. */
export function scheduleExpiry({ expiresAt }: Identity, onExpiry: () => void): Disposable | undefined {
  if (expiresAt === undefined) return undefined;
  return setTimeout(onExpiry, Math.min(Math.max(expiresAt - Date.now(), 0), MAX_TIMER_MS)).unref();
}

/** Returns the user that a request acts for: `requestedUserId`, which only an operator may choose, or else the sender. */
export function resolveUserId(identity: Identity, requestedUserId: string | undefined): string | undefined {
  if (requestedUserId === undefined) return identity.userId;
  if (identity.operator || requestedUserId === identity.userId) return requestedUserId;
  throw new ServerError('forbidden', 'Only an operator can act for another user. Omit userId.');
}

/** Returns the filter for stored data: a user's own, and for an operator everyone's unless `requestedUserId` is set. */
export function resolveUserFilter(identity: Identity, requestedUserId?: string): { userId?: string } {
  return { userId: identity.operator ? requestedUserId : resolveUserId(identity, requestedUserId) };
}

/** Throws `forbidden` if a user has set any of `fields`, which are given by name. */
export function rejectOperatorFields(identity: Identity, fields: Record<string, unknown>): void {
  if (identity.operator) return;
  const field = Object.keys(fields).find((name) => fields[name] !== undefined);
  if (field !== undefined) throwForbiddenField(field, 'Only an operator can set this field.');
}

export function throwForbiddenField(field: string, message: string): never {
  throw new ServerError('forbidden', `${field}: ${message}`, [{ field, message }]);
}
