import type { SqlDatabase, SqlStatement } from '@dev3d/core';
import { retryWhileBusy } from './busy-retry.js';
import { openConnection } from './connection.js';
import { splitStatements, validateSql } from './sql-text.js';
import { createStatement } from './statement.js';

const MAX_CACHED_STATEMENTS = 500;

/** Opens the database behind `api.storage.sqlite`. `path` is absolute or `:memory:`. */
export function openDatabase(path: string): SqlDatabase {
  const database = openConnection(path);
  const statements = new Map<string, SqlStatement>();
  const executeStatement = (sql: string): void => retryWhileBusy(() => database.exec(sql));
  let isInTransactionCallback = false;

  function prepare(sql: string): SqlStatement {
    validateSql(sql);
    const statement = createStatement(database, sql);
    // An evicted statement stays usable for as long as the plugin references it.
    if (statements.size >= MAX_CACHED_STATEMENTS) statements.delete(statements.keys().next().value as string);
    statements.set(sql, statement);
    return statement;
  }

  return {
    exec(sql) {
      validateSql(sql);
      // One at a time, so that a retry repeats no completed statement.
      for (const statementSql of splitStatements(sql)) executeStatement(statementSql);
    },
    prepare: <Row>(sql: string) => (statements.get(sql) ?? prepare(sql)) as SqlStatement<Row>,
    transaction(work) {
      if (isInTransactionCallback || database.isTransaction) return work();
      executeStatement('BEGIN IMMEDIATE');
      isInTransactionCallback = true;
      try {
        const result = work();
        if (result instanceof Promise) {
          result.catch(() => undefined);
          throw new Error('A transaction is synchronous, and its function returned a promise. Await before it.');
        }
        executeStatement('COMMIT');
        return result;
      } catch (error) {
        if (database.isOpen && (database.isTransaction as boolean)) database.exec('ROLLBACK');
        throw error;
      } finally {
        isInTransactionCallback = false;
      }
    },
    close() {
      statements.clear();
      if (database.isOpen) database.close();
    },
  };
}
