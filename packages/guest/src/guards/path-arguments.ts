import { fileURLToPath } from 'node:url';
import { isRecord } from '@dev3d/utils/type-guards';

/** `stat` reads only metadata. A `-link` access acts on a symlink itself, not on its target. */
export type PathAccess =
  'stat' | 'read' | 'write' | 'write-directory' | 'stat-link' | 'read-link' | 'write-link' | 'write-remove-link';

/** Undefined for a descriptor, which was checked when it was opened. */
export function toPath(argument: unknown): string | undefined {
  if (typeof argument === 'string') return argument;
  if (argument instanceof Uint8Array) return Buffer.from(argument).toString();
  return isRecord(argument) && argument.protocol === 'file:' ? fileURLToPath(argument as unknown as URL) : undefined;
}
