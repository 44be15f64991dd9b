import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { HostError } from '../api/errors.js';

const DISK_ERROR_HINTS: Record<string, string | undefined> = {
  ENOSPC: 'The disk is full. Free some space, and try again.',
  EDQUOT: 'The disk quota is exceeded. Free some space, and try again.',
  EROFS: 'The directory is read-only. Install where it is built, or set DEV3D_PLUGIN_INSTALL_DIR.',
  EACCES: 'Check the permissions of the directory, or set DEV3D_PLUGIN_INSTALL_DIR.',
};

/** Rethrows a file system error as `install-unwritable` with a hint, and any other error unchanged. */
export function explainDiskError(error: unknown): never {
  const hint = DISK_ERROR_HINTS[getErrorCode(error) ?? ''];
  if (hint === undefined) throw error;
  throw new HostError('install-unwritable', `Nothing was changed: ${getErrorMessage(error)}. ${hint}`, {
    cause: error,
  });
}
