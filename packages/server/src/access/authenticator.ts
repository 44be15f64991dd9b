import { timingSafeEqual } from 'node:crypto';
import { ServerError } from '../rest/errors.js';
import { authenticateRequest, OPERATOR, type Authenticate, type Identity } from './identity.js';

const TOKEN_PATTERN = /^[\w.~+/=-]{16,}$/;

/** Returns the sender of a request, or throws `unauthorized`. The token needs no promise. */
export type Authenticator = (request: Request) => Identity | Promise<Identity>;

export function getBearerToken({ headers }: Request): string {
  return /^bearer +(.*)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';
}

function parseToken(token: unknown): Buffer {
  if (typeof token === 'string' && TOKEN_PATTERN.test(token)) return Buffer.from(token);
  throw new ServerError(
    'invalid-option',
    'The token must be at least 16 letters, digits or characters of -._~+/=. Generate one with: openssl rand -hex 32',
  );
}

async function authenticateUser(authenticate: Authenticate, request: Request): Promise<Identity> {
  const identity = await authenticateRequest(authenticate, request);
  if (identity) return identity;
  throw new ServerError('unauthorized', 'The credentials are missing, invalid or expired. Sign in again.');
}

/** Accepts `token` as an operator, and passes any other request to `authenticate`. One of the two is required. */
export function createAuthenticator(token: string | undefined, authenticate: Authenticate | undefined): Authenticator {
  if (token === undefined && authenticate) return (request) => authenticateUser(authenticate, request);
  const expected = parseToken(token);
  return (request) => {
    const received = Buffer.from(getBearerToken(request));
    if (received.length === expected.length && timingSafeEqual(received, expected)) return OPERATOR;
    if (authenticate) return authenticateUser(authenticate, request);
    throw new ServerError(
      'unauthorized',
      `The token is ${received.length > 0 ? 'invalid' : 'missing'}. Send the server's token as "Authorization: Bearer <token>".`,
    );
  };
}
