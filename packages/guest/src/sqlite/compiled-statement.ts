import type { DatabaseSync, StatementSync } from 'node:sqlite';
import type { SqlRow, SqlStatement, SqlValue } from '@dev3d/core';
import { listParameterNames } from './sql-text.js';
import { narrowInteger } from './values.js';

/** `@types/node` does not declare `stat`. */
type NativeStatement = StatementSync & { stat(counter: 'reprepare'): number };

/** One SQL statement. Each method takes converted values, in the order of `parameterNames`. */
export class CompiledStatement {
  readonly parameterNames: (string | undefined)[];
  readonly hasNamedParameters: boolean;
  #statement: NativeStatement | undefined;
  #columnNames: string[] = [];
  #rowTemplate: SqlRow = {};
  #reprepareCount = -1;

  constructor(
    private readonly database: DatabaseSync,
    private readonly sql: string,
  ) {
    this.parameterNames = listParameterNames(sql);
    this.hasNamedParameters = this.parameterNames.some((name) => name !== undefined);
  }

  /** Compiles the statement on the first call. */
  compile(): NativeStatement {
    // Building rows from arrays is faster than converting the null-prototype objects of `node:sqlite`.
    return (this.#statement ??= this.database.prepare(this.sql, {
      readBigInts: true,
      returnArrays: true,
      allowBareNamedParameters: false,
    }) as NativeStatement);
  }

  run(values: SqlValue[]): ReturnType<SqlStatement['run']> {
    const { changes, lastInsertRowid } = this.compile().run(...this.#toArguments(values));
    return { changes: Number(changes), lastInsertRowid: narrowInteger(lastInsertRowid as bigint) };
  }

  get(values: SqlValue[]): SqlRow | undefined {
    const columns = this.compile().get(...this.#toArguments(values)) as SqlValue[] | undefined;
    if (columns === undefined) return undefined;
    this.#refreshColumnNames();
    return this.#toRow(columns);
  }

  all(values: SqlValue[]): SqlRow[] {
    const rows = this.compile().all(...this.#toArguments(values)) as unknown as SqlValue[][];
    this.#refreshColumnNames();
    return rows.map((columns) => this.#toRow(columns));
  }

  /** `node:sqlite` binds a named parameter only from a leading object, and skips it when it binds by position. */
  #toArguments(values: SqlValue[]): SqlValue[] {
    if (!this.hasNamedParameters) return values;
    const named: SqlRow = {};
    const positional: SqlValue[] = [];
    for (const [index, value] of values.entries()) {
      const name = this.parameterNames[index];
      if (name === undefined) positional.push(value);
      else named[name] = value;
    }
    return [named as unknown as SqlValue, ...positional];
  }

  /** SQLite recompiles a statement after a schema change, by any process, which can change its columns. */
  #refreshColumnNames(): void {
    const reprepareCount = this.compile().stat('reprepare');
    if (reprepareCount === this.#reprepareCount) return;
    this.#reprepareCount = reprepareCount;
    this.#columnNames = this.compile()
      .columns()
      .map(({ name }) => name);
    this.#rowTemplate = Object.fromEntries(this.#columnNames.map((name) => [name, null]));
  }

  #toRow(columns: SqlValue[]): SqlRow {
    // The template's own properties make a column named `__proto__` an ordinary assignment.
    const row = { ...this.#rowTemplate };
    let index = 0;
    for (const name of this.#columnNames) {
      const value = columns[index++] ?? null;
      row[name] = typeof value === 'bigint' ? narrowInteger(value) : value;
    }
    return row;
  }
}
