import type { HostStore } from '../../api/store.js';
import { readDocument, SECRETS, updateDocument, type StoredSecrets } from '../collections.js';
import { readUserSecrets, updateUserSecrets } from '../user-values.js';
import type { OAuthGrant } from './grant.js';

/** Identifies one secret of a user or, without `userId`, of the operator. */
export interface GrantLocation {
  storageKey: string;
  key: string;
  userId: string | undefined;
}

export const findGrant = (secrets: StoredSecrets, key: string): OAuthGrant | undefined =>
  Object.hasOwn(secrets, key) ? secrets[key]?.oauth : undefined;

export async function readGrant(store: HostStore, location: GrantLocation): Promise<OAuthGrant | undefined> {
  const { storageKey, key, userId } = location;
  const secrets =
    userId === undefined ? readDocument(store, SECRETS, storageKey) : readUserSecrets(store, userId, storageKey);
  return findGrant(await secrets, key);
}

/** Replaces the secret with the result of `change`. Undefined deletes a grant, and leaves any other secret. */
export function updateGrant(
  store: HostStore,
  { storageKey, key, userId }: GrantLocation,
  change: (current: OAuthGrant | undefined) => OAuthGrant | undefined,
): Promise<void> {
  const changeSecrets = (secrets: StoredSecrets): StoredSecrets => {
    const current = findGrant(secrets, key);
    const oauth = change(current);
    if (oauth === current) return secrets;
    // The empty value keeps the tokens from any reader that does not check the grant's binding.
    if (oauth) return { ...secrets, [key]: { value: '', oauth } };
    return Object.fromEntries(Object.entries(secrets).filter(([name]) => name !== key));
  };
  if (userId !== undefined) return updateUserSecrets(store, userId, storageKey, changeSecrets);
  return updateDocument(store, SECRETS, storageKey, (secrets) => {
    const changed = changeSecrets(secrets);
    return Object.keys(changed).length > 0 ? changed : undefined;
  });
}

/** Reduces each grant to its id, so that a refresh compares as no change. */
export function withoutTokens(secrets: StoredSecrets): Record<string, unknown> {
  return Object.fromEntries(Object.entries(secrets).map(([key, secret]) => [key, secret.oauth?.id ?? secret]));
}
