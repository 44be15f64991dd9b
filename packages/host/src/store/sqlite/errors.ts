import { getErrorMessage } from '@dev3d/utils/errors';
import { HostError } from '../../api/errors.js';
import { createCorruptStoreError } from '../../api/store.js';

const SQLITE_BUSY = 5;
const SQLITE_READONLY = 8;
const SQLITE_IOERR = 10;
const SQLITE_CORRUPT = 11;
const SQLITE_FULL = 13;
const SQLITE_CANTOPEN = 14;
const SQLITE_NOTADB = 26;

/** The low byte of an extended result code is the primary one. */
const getResultCode = (error: unknown): number => ((error as { errcode?: number }).errcode ?? 0) & 0xff;

export const isBusyError = (error: unknown): boolean => getResultCode(error) === SQLITE_BUSY;

export const isDiskError = (error: unknown): boolean =>
  [SQLITE_READONLY, SQLITE_IOERR, SQLITE_FULL, SQLITE_CANTOPEN].includes(getResultCode(error));

export function toStoreError(cause: unknown, path: string, access: 'read' | 'write'): HostError {
  if (cause instanceof HostError) return cause;
  const reason = getErrorMessage(cause);
  if ([SQLITE_CORRUPT, SQLITE_NOTADB].includes(getResultCode(cause))) return createCorruptStoreError(path, reason);
  if (isBusyError(cause)) {
    const message = `${path} is locked by another process. Resume or end that process, and try again.`;
    return new HostError('store-unavailable', message, { cause });
  }
  const hint = "Check the directory's permissions and free space.";
  return access === 'write'
    ? new HostError('store-unwritable', `${path} could not be written: ${reason}. ${hint}`, { cause })
    : new HostError('store-unavailable', `${path} could not be read: ${reason}. ${hint}`, { cause });
}
