import { formatProblem } from '@dev3d/core/internal';
import type { Problem } from '@dev3d/core';
import { computeDigest } from '@dev3d/utils/file-names';
import { HostError } from '../../api/errors.js';
import type { PinnedOAuthClient } from '../../api/oauth.js';
import type { PluginHostOptions } from '../../api/options.js';
import type { HostStore } from '../../api/store.js';
import { readDocument, updateDocument } from '../../store/collections.js';
import { OAUTH_CLIENTS } from '../../store/oauth/clients.js';
import type { GrantLocation } from '../../store/oauth/grant-documents.js';
import type { TokenEndpoint } from '../../store/oauth/grant.js';
import { getPluginId } from '../../store/owners.js';
import type { AuthorizationServer } from './authorization-server.js';

/** A server may delete a registration without notice, and the host cannot detect that before a user's browser does. */
const REGISTRATION_REUSE_MS = 60 * 60_000;

type Client = TokenEndpoint['client'];
type ClientLocation = Pick<GrantLocation, 'storageKey' | 'key'>;

function createMissingClientError({ storageKey, key }: ClientLocation, tokenUrl: string): HostError {
  const pluginId = getPluginId(storageKey);
  const problem: Problem = {
    code: 'oauth-client-missing',
    message: `${pluginId} has no OAuth client for "${key}" at the token endpoint ${tokenUrl}.`,
    details: { key, tokenUrl },
    remediation: { action: 'set-oauth-client', pluginId, key },
  };
  return new HostError('oauth-client-missing', formatProblem(problem), { problems: [problem] });
}

/** Selects the OAuth client of each secret. */
export class OAuthClientRegistry {
  constructor(
    private readonly store: HostStore,
    private readonly options: Pick<PluginHostOptions, 'oauthClients' | 'oauthClientMetadataUrl'>,
  ) {}

  /** Null also discards a dynamic registration. */
  setClient({ storageKey, key }: ClientLocation, client: PinnedOAuthClient | null): Promise<void> {
    return updateDocument(this.store, OAUTH_CLIENTS, storageKey, ({ version, clients, registrations }) => ({
      version,
      clients: { ...clients, [key]: client ?? undefined },
      registrations: { ...registrations, [key]: undefined },
    }));
  }

  /** Prefers the operator's client, then a public one, then a dynamic registration. An operator's has no secret yet. */
  async selectClient(location: ClientLocation, server: AuthorizationServer, redirectUrl: string): Promise<Client> {
    const operatorClient = await this.#findOperatorClient(location, server.tokenUrl);
    if (operatorClient)
      return { clientId: operatorClient.clientId, authMethod: server.secretAuthMethod, source: 'operator' };
    const clientId = server.acceptsMetadataUrl ? this.options.oauthClientMetadataUrl : server.publicClientId;
    if (clientId !== undefined) return { clientId, authMethod: 'none', source: 'public' };
    if (!server.registerClient) throw createMissingClientError(location, server.tokenUrl);

    const { storageKey, key } = location;
    const { authorizationUrl, tokenUrl, scopes } = server;
    const requestDigest = computeDigest(JSON.stringify([authorizationUrl, tokenUrl, redirectUrl, scopes]));
    const latest = (await readDocument(this.store, OAUTH_CLIENTS, storageKey)).registrations[key];
    if (latest?.requestDigest === requestDigest && latest.reusableUntil > Date.now()) return latest.client;
    const client = await server.registerClient({ redirectUrl, scopes });
    const registration = { client, requestDigest, reusableUntil: Date.now() + REGISTRATION_REUSE_MS };
    await updateDocument(this.store, OAUTH_CLIENTS, storageKey, (document) => ({
      ...document,
      registrations: { ...document.registrations, [key]: registration },
    }));
    return client;
  }

  /** Adds the current secret of an operator's client. Resolves to undefined if the operator has replaced the client. */
  async resolveClient(location: ClientLocation, { client, tokenUrl }: TokenEndpoint): Promise<Client | undefined> {
    if (client.source !== 'operator') return client;
    const operatorClient = await this.#findOperatorClient(location, tokenUrl);
    if (!operatorClient) throw createMissingClientError(location, tokenUrl);
    const { clientId, clientSecret } = operatorClient;
    return clientId === client.clientId ? { ...client, clientSecret } : undefined;
  }

  async #findOperatorClient(
    { storageKey, key }: ClientLocation,
    tokenUrl: string,
  ): Promise<PinnedOAuthClient | undefined> {
    const { clients } = await readDocument(this.store, OAUTH_CLIENTS, storageKey);
    const candidates = [clients[key], this.options.oauthClients?.[getPluginId(storageKey)]?.[key]];
    return candidates.find((client) => client && URL.parse(client.tokenUrl)?.href === new URL(tokenUrl).href);
  }
}
