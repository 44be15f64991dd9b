export type {
  CommitOptions,
  HostStore,
  KeyRange,
  StoreChanges,
  StoreCheck,
  StoreEntry,
  StoreListener,
  StoreTransaction,
  StoreWrite,
} from '../api/store.js';
export {
  copyStore,
  importDocuments,
  type CopyOptions,
  type CopyResult,
  type FiveMethodStore,
  type ImportOptions,
} from './copy/copy-store.js';
export { rotateEncryptionKey, withEncryption, type EncryptionOptions } from './encryption/encrypted-store.js';
export type { KeyRotation } from './encryption/reencrypt.js';
export { createStore } from './create-store.js';
export {
  DELETION_HISTORY_LENGTH,
  type DriverChanges,
  type DriverQuery,
  type EncodedValue,
  type KeyBounds,
  type StoreDriver,
} from './driver.js';
export { readLeaseExpiry, tryAcquireLease, type StoreLease } from './lease.js';
export { createSqliteStore, type SqliteStoreOptions } from './sqlite-store.js';
export { getUserKey, getUserPrefix } from './user-keys.js';
