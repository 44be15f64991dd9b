/**
 * Small JSON values that persist across restarts and upgrades. Every method is synchronous. A call's result is returned
 * only after its writes are committed.
 */
export interface PluginState {
  /** A copy of the value, or undefined. */
  get(key: string): unknown;
  /** Undefined deletes the key. */
  set(key: string, value: unknown): void;
  /**
   * Replaces the value with the result of `change`, atomically across hosts, and returns it. `change` runs again if
   * another process wrote the key in between, so it must have no side effects.
   *
   * @example
   * const count = api.state.update<number>('count', (current = 0) => current + 1);
   */
  update<Value = unknown>(key: string, change: (current: Value | undefined) => Value): Value;
  /** In the order in which they were created. */
  keys(): string[];
}

export type SqlValue = string | number | bigint | null | Uint8Array;
export type SqlRow = Record<string, SqlValue>;

/** A boolean is stored as 1 or 0. */
export type SqlParameter = SqlValue | boolean;
/** Values by position, after an optional object with the values of `:name`, `@name` and `$name`. */
export type SqlParameters = SqlParameter[] | [named: Readonly<Record<string, SqlParameter>>, ...SqlParameter[]];

/** Several statements run in order, and the result is that of the last. */
export interface SqlStatement<Row = SqlRow> {
  run(...parameters: SqlParameters): { changes: number; lastInsertRowid: number | bigint };
  get(...parameters: SqlParameters): Row | undefined;
  all(...parameters: SqlParameters): Row[];
}

/** A SQLite database with FTS5. Every call is synchronous. */
export interface SqlDatabase {
  exec(sql: string): void;
  /** Statements are cached by their SQL text. */
  prepare<Row = SqlRow>(sql: string): SqlStatement<Row>;
  /** Runs `work` immediately, and commits unless it throws. A nested call joins the outer one. */
  transaction<Result>(work: () => Result): Result;
  close(): void;
}
