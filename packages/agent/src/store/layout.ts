import { hash } from 'node:crypto';
import type { StoreWrite } from '@dev3d/host/store';
import { getUserPrefix } from '@dev3d/host/store';

/** The prefix of one user's collections, which `host.deleteUser` clears. It is empty for work without a user. */
export type Scope = string;

export const getScope = (userId: string | null | undefined): Scope =>
  typeof userId === 'string' ? getUserPrefix(userId) : '';

type ScopedCollection = 'runs' | 'steps' | 'sessions' | 'events' | 'inbox' | 'cancellations' | 'index';

/** All content is in scoped collections. */
export const getCollection = (scope: Scope, name: ScopedCollection): string => `${scope}agent/${name}`;

/** Maps `<partition>/<id>` to an `IndexEntry`, for all scopes. An entry may outlive its deleted user's documents. */
export const GLOBAL_INDEX = 'agent/global-index';

export type IndexPartition =
  'runs' | `workspace-${string}` | 'sessions' | 'child-sessions' | 'standalone-sessions' | 'approvals' | 'questions';

/** Locates a document. */
export interface IndexEntry {
  scope: Scope;
  key: string;
}

export const getWorkspacePartition = (workspacePath: string): IndexPartition =>
  `workspace-${hash('sha256', workspacePath, 'base64url')}`;

/** Returns the writes that add `id` to the global index and to its scope's, or with `isDeleted` remove it. */
export function createIndexWrites(
  partition: IndexPartition,
  id: string,
  entry: IndexEntry,
  { isDeleted = false } = {},
): StoreWrite[] {
  return [GLOBAL_INDEX, getCollection(entry.scope, 'index')].map((collection) => ({
    collection,
    key: `${partition}/${id}`,
    value: isDeleted ? undefined : entry,
  }));
}

/** Pads `index`, so that keys sort in numeric order. */
export const formatIndex = (index: number): string => String(index).padStart(9, '0');

export const createDeletions = (collection: string, keys: string[]): StoreWrite[] =>
  keys.map((key) => ({ collection, key, value: undefined }));
