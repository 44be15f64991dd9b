import type { DatabaseSync } from 'node:sqlite';
import type { SqlStatement, SqlValue } from '@dev3d/core';
import { retryWhileBusy } from './busy-retry.js';
import { CompiledStatement } from './compiled-statement.js';
import { splitStatements } from './sql-text.js';
import { toBoundValue } from './values.js';

type NamedParameters = Record<string, unknown>;

function isNamedParameters(value: unknown): value is NamedParameters {
  return typeof value === 'object' && value !== null && Object.prototype.toString.call(value) === '[object Object]';
}

/** Returns the values of one statement's parameters, and removes those that it uses from `positional`. */
function takeValues(
  { parameterNames }: CompiledStatement,
  named: NamedParameters | undefined,
  positional: SqlValue[],
): SqlValue[] {
  return parameterNames.map((name) =>
    named && name !== undefined
      ? toBoundValue(named[name in named ? name : name.slice(1)], name)
      : (positional.shift() ?? null),
  );
}

/** Creates the statement object for `sql`, which may contain several statements. */
export function createStatement(database: DatabaseSync, sql: string): SqlStatement {
  // SQLite reports the error for a text with no statement.
  const [firstSql = sql, ...otherSql] = splitStatements(sql);
  const first = new CompiledStatement(database, firstSql);
  // The others compile on first use, because they may depend on a schema change by an earlier one.
  retryWhileBusy(() => first.compile());
  const statements = [first, ...otherSql.map((text) => new CompiledStatement(database, text))];
  const hasNames = statements.some((statement) => statement.hasNamedParameters);
  const last = statements.at(-1) ?? first;

  /** Validates every value, runs all statements but the last, and returns the values for the last. */
  function runLeadingStatements(parameters: unknown[]): SqlValue[] {
    const named = hasNames && isNamedParameters(parameters[0]) ? (parameters.shift() as NamedParameters) : undefined;
    const positional = parameters.map((value, index) => toBoundValue(value, index + 1));
    if (!named && first === last) return positional;

    const valueLists = statements.map((statement) => takeValues(statement, named, positional));
    if (positional.length > 0) {
      throw new RangeError(`The SQL has no parameter for the last ${positional.length} of the positional values.`);
    }
    const lastValues = valueLists.pop() ?? [];
    for (const [index, values] of valueLists.entries()) retryWhileBusy(() => statements[index]?.all(values));
    return lastValues;
  }

  const createMethod =
    <Result>(execute: (values: SqlValue[]) => Result) =>
    (...parameters: unknown[]): Result => {
      const values = runLeadingStatements(parameters);
      return retryWhileBusy(() => execute(values));
    };

  return {
    run: createMethod((values) => last.run(values)),
    get: createMethod((values) => last.get(values)),
    all: createMethod((values) => last.all(values)),
  };
}
