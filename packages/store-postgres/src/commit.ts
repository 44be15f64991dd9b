import { DELETION_HISTORY_LENGTH, type EncodedValue, type StoreTransaction } from '@dev3d/host/store';

export const COMMIT_SQL =
  'SELECT dev3d_commit($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) AS revisions';

/** Joins the binary values, because pg sends a buffer as it is, but an array of buffers as hexadecimal text. */
function packBinaryValues(
  values: (EncodedValue | undefined)[],
): [starts: number[], lengths: (number | null)[], payload: Buffer] {
  const lengths = values.map((value) => (value instanceof Uint8Array ? value.length : null));
  let nextStart = 1;
  const starts = lengths.map((length) => {
    const start = nextStart;
    nextStart += length ?? 0;
    return start;
  });
  return [starts, lengths, Buffer.concat(values.filter((value) => value instanceof Uint8Array))];
}

/** Returns the arguments of `dev3d_commit`, and the written collections in the order of its result. */
export function toCommitArguments({ checks, clear, writes, silent }: Required<StoreTransaction<EncodedValue>>): {
  collections: string[];
  values: unknown[];
} {
  const collections = [...new Set([...clear, ...writes.map(({ collection }) => collection)])];
  const sqlIndexes = new Map(collections.map((collection, index) => [collection, index + 1]));
  const deletions = writes.filter(({ value }) => value === undefined);
  const values = [
    collections,
    clear,
    [...new Set(deletions.map(({ collection }) => collection))],
    DELETION_HISTORY_LENGTH,
    silent,
    checks.map(({ collection }) => collection),
    checks.map(({ key }) => key),
    checks.map(({ revision }) => revision),
    writes.map(({ collection }) => sqlIndexes.get(collection)),
    writes.map(({ key }) => key),
    writes.map(({ value }) => (typeof value === 'string' ? value : null)),
    ...packBinaryValues(writes.map(({ value }) => value)),
  ];
  return { collections, values };
}
