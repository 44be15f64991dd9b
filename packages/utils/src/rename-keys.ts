/** Returns a copy of `record`. A key that is not in `newKeys` keeps its name. */
export function renameKeys<Value>(record: Record<string, Value>, newKeys: Map<string, string>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [newKeys.get(key) ?? key, value]));
}
