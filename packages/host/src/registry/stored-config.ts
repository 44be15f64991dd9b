import { isDeepStrictEqual } from 'node:util';
import { isUnapproved, type PluginLocation } from '../discovery/plugin-locations.js';
import {
  OPERATOR_CONFIG,
  readDocument,
  SECRETS,
  type OperatorConfig,
  type StoredSecrets,
} from '../store/collections.js';
import { withoutTokens } from '../store/oauth/grant-documents.js';
import { createStorageKey, getStorageKey, resolveDirectoryKey } from '../store/owners.js';
import type { HostStore } from '../api/store.js';

/** The operator's stored configuration and secrets for one plugin. */
export interface StoredConfig {
  operatorConfig: OperatorConfig;
  secrets: StoredSecrets;
}

/** Returns the key under which the plugin `id` at `location` has its settings, grants, secrets, state and data. */
export async function resolveStorageKey(store: HostStore, id: string, location: PluginLocation): Promise<string> {
  if (location.source === 'bundled') return resolveDirectoryKey(store, id, location.directory);
  return isUnapproved(location)
    ? createStorageKey(id, location.directory)
    : getStorageKey(id, location.install?.version);
}

/** A refreshed token is no difference, so that it restarts nothing. */
export function isSameConfig(config: StoredConfig, other: StoredConfig | undefined): boolean {
  if (!other || !isDeepStrictEqual(config.operatorConfig, other.operatorConfig)) return false;
  return isDeepStrictEqual(withoutTokens(config.secrets), withoutTokens(other.secrets));
}

export async function readStoredConfig(store: HostStore, key: string): Promise<StoredConfig> {
  return {
    operatorConfig: await readDocument(store, OPERATOR_CONFIG, key),
    secrets: await readDocument(store, SECRETS, key),
  };
}
