import { isOneOf } from '@dev3d/utils/type-guards';
import { validateGrants } from './sandbox/grants.js';
import type { PluginHostOptions } from './api/options.js';
import type { HostStore } from './api/store.js';
import { HostError } from './api/errors.js';

const STORE_METHODS: (keyof HostStore)[] = [
  'keys',
  'list',
  'get',
  'getEntry',
  'update',
  'commit',
  'changes',
  'subscribe',
  'collections',
  'revision',
  'locate',
  'close',
];

function validateStore(store: HostStore): void {
  const missingMethods = STORE_METHODS.filter((name) => typeof store[name] !== 'function');
  if (missingMethods.length === 0) return;
  throw new HostError(
    'invalid-option',
    `store is missing the methods ${missingMethods.join(', ')}. Create one with createSqliteStore or createStore from @dev3d/host/store, or with createPostgresStore. To keep the documents of a five-method store, call importDocuments(oldStore, newStore) from @dev3d/host/store once.`,
  );
}

function validateOAuthOptions({ oauthClients = {}, oauthClientMetadataUrl }: PluginHostOptions): void {
  for (const [id, clients] of Object.entries(oauthClients)) {
    const [key] =
      Object.entries(clients).find(([, client]) => !client.clientId || !URL.canParse(client.tokenUrl)) ?? [];
    if (key === undefined) continue;
    throw new HostError(
      'invalid-option',
      `oauthClients["${id}"]["${key}"] needs a clientId, and the tokenUrl that may receive its secret.`,
    );
  }
  if (oauthClientMetadataUrl === undefined) return;
  const url = URL.parse(oauthClientMetadataUrl);
  if (url?.protocol !== 'https:' || url.pathname === '/')
    throw new HostError('invalid-option', 'oauthClientMetadataUrl must be an https URL with a path.');
}

/** Validates the options that no other part of the host does. */
export function validateOptions(options: PluginHostOptions): void {
  const { isolation = 'process', grants = {}, store, processPerUser = false } = options;
  validateOAuthOptions(options);
  if (store) validateStore(store);
  if (!isOneOf(['process', 'inline'], isolation))
    throw new HostError('invalid-option', `isolation is "${String(isolation)}". Use "process" or "inline".`);
  const isIdList = Array.isArray(processPerUser) && processPerUser.every((id) => typeof id === 'string');
  if (typeof processPerUser !== 'boolean' && !isIdList)
    throw new HostError(
      'invalid-option',
      `processPerUser must be a boolean or an array of plugin ids; received ${JSON.stringify(processPerUser)}.`,
    );
  for (const [id, granted] of Object.entries(grants)) {
    const problem = validateGrants(granted);
    if (problem !== undefined) throw new HostError('invalid-option', `grants["${id}"] cannot be used: ${problem}.`);
  }
}
