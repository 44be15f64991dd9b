import { HostError } from '@dev3d/host';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import pg from 'pg';

export type Access = 'read' | 'write';

/** The server sent nothing for `timeoutMs`, so other connections to it may be half-open too. */
export class ServerTimeoutError extends Error {
  constructor(timeoutMs: number) {
    super(`no response within ${timeoutMs} ms`);
  }
}

/** SQLSTATE codes: data_corrupted and index_corrupted. */
const CORRUPTION_CODES = /^XX00[12]$/;
/** read_only_sql_transaction, insufficient_privilege and disk_full. */
const WRITE_REJECTION_CODES = /^(25006|42501|53100)$/;
const INSUFFICIENT_PRIVILEGE = '42501';
/** The classes "connection exception" and "operator intervention". */
const DISCONNECTION_CODES = /^(08|57P)/;
/** Node's codes for a certificate that failed verification. */
const CERTIFICATE_ERROR = /CERT|UNABLE_TO_VERIFY/;

export const getSqlState = (error: unknown): string | undefined =>
  error instanceof pg.DatabaseError ? error.code : undefined;

export function isDisconnection(error: unknown): boolean {
  const sqlState = getSqlState(error);
  return sqlState === undefined ? !(error instanceof ServerTimeoutError) : DISCONNECTION_CODES.test(sqlState);
}

/** The result has no `cause`, because pg attaches its client, and so the password, to some errors. */
export function toStoreError(error: unknown, location: string, access: Access): HostError {
  if (error instanceof HostError) return error;
  const code = String(getErrorCode(error));
  // A host name with several addresses fails with an AggregateError, which has no message of its own.
  const reason = getErrorMessage(error instanceof AggregateError ? error.errors[0] : error);
  if (CORRUPTION_CODES.test(code))
    return new HostError('store-damaged', `${location} is corrupt: ${reason}. Restore it from a backup.`);
  if (access === 'write' && WRITE_REJECTION_CODES.test(code)) {
    const message = `${location} could not be written: ${reason}. Check the role's privileges, the free space, and that the server is the primary.`;
    return new HostError('store-unwritable', message);
  }
  if (code === INSUFFICIENT_PRIVILEGE) {
    const message = `${location} is unavailable: ${reason}. Make the role the database's owner, or grant it CREATE on its default schema and all privileges on the dev3d_* tables.`;
    return new HostError('store-unavailable', message);
  }
  const message = CERTIFICATE_ERROR.test(code)
    ? `The certificate of ${location} was rejected: ${reason}. Add sslrootcert=<the CA's file> to the URL, and use the host name in the certificate.`
    : `${location} is unavailable: ${reason}. Check the server, and the store's URL and credentials.`;
  return new HostError('store-unavailable', message);
}
