import { isRecord } from '@dev3d/utils/type-guards';
import type { PinnedOAuthClient } from '../../api/oauth.js';
import type { Collection } from '../collections.js';
import type { TokenEndpoint } from './grant.js';

const DOCUMENT_VERSION = 1;

/** The latest dynamic client registration, which further users share. */
export interface ClientRegistration {
  client: TokenEndpoint['client'];
  /** A digest of the endpoints, redirect URL and scopes that it was registered for. */
  requestDigest: string;
  reusableUntil: number;
}

/** One plugin's OAuth clients, by secret key. */
export interface StoredClients {
  version: number;
  clients: Record<string, PinnedOAuthClient | undefined>;
  registrations: Record<string, ClientRegistration | undefined>;
}

export const OAUTH_CLIENTS: Collection<StoredClients> = {
  name: 'secrets/oauth-clients',
  empty: { version: DOCUMENT_VERSION, clients: {}, registrations: {} },
  findProblem({ version, clients, registrations }) {
    if (version !== DOCUMENT_VERSION)
      return `its "version" is not ${DOCUMENT_VERSION}, so it may be from a newer dev3d`;
    return isRecord(clients) && isRecord(registrations) ? undefined : '"clients" and "registrations" must be objects';
  },
};
