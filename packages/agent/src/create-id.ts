import { randomUUID } from 'node:crypto';

let lastTimestamp = 0;

/** Sorts before every id of `kind` that was created at or after `timestamp`. */
export const getIdPrefix = (kind: string, timestamp: number): string =>
  `${kind}_${timestamp.toString(36).padStart(9, '0')}`;

/** Ids of one kind sort by age, so that the newest are found without reading any document. */
export function createId(kind: string): string {
  lastTimestamp = Math.max(lastTimestamp + 1, Date.now());
  return getIdPrefix(kind, lastTimestamp) + randomUUID().slice(0, 6);
}
