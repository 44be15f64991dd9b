import { describe, expect, it, onTestFinished } from 'vitest';
import { openDatabase } from '@dev3d/guest/sqlite/database';

function createDatabase() {
  const database = openDatabase(':memory:');
  onTestFinished(database.close);
  database.exec('CREATE TABLE t (v)');
  return database;
}

const listValues = (database) =>
  database
    .prepare('SELECT v FROM t')
    .all()
    .map(({ v }) => v);

describe('SQLite values', () => {
  it.each([
    [1, 1, 'integer'],
    [Number.MIN_SAFE_INTEGER, Number.MIN_SAFE_INTEGER, 'integer'],
    [2 ** 53, 2 ** 53, 'real'],
    [1.5, 1.5, 'real'],
    [-Infinity, -Infinity, 'real'],
    [5n, 5, 'integer'],
    [2n ** 53n, 2n ** 53n, 'integer'],
    [-(2n ** 63n), -(2n ** 63n), 'integer'],
    [true, 1, 'integer'],
    [false, 0, 'integer'],
    [null, null, 'null'],
    ['', '', 'text'],
    ['a\0b', 'a\0b', 'text'],
    ['\ufeffid,name,and,more,columns', '\ufeffid,name,and,more,columns', 'text'],
    [new Uint8Array(), new Uint8Array(), 'blob'],
    [Buffer.from([9, 0, 255]).subarray(1), Uint8Array.of(0, 255), 'blob'],
  ])('stores %o and returns %o, of type %s, in a plain object', (input, v, type) => {
    const database = createDatabase();
    database.prepare('INSERT INTO t VALUES (?)').run(input);
    expect(database.prepare('SELECT v, typeof(v) AS type FROM t').get()).toStrictEqual({ v, type });
  });

  it.each([
    [2n ** 64n - 1n, 'must fit a signed 64-bit integer'],
    [2n ** 63n, 'must fit a signed 64-bit integer'],
    [NaN, 'is NaN'],
    ['\ud83d', 'lone surrogate'],
    [undefined, 'received Undefined'],
    [new Date(0), 'received Date'],
    [{}, 'received Object'],
    [[1], 'received Array'],
    [Uint16Array.of(1), 'received Uint16Array'],
  ])('rejects %o', (input, message) => {
    const database = createDatabase();
    expect(() => database.prepare('INSERT INTO t VALUES (?)').run(input)).toThrow(message);
    expect(() => database.prepare('INSERT INTO t VALUES (:v)').run({ v: input })).toThrow(message);
    expect(listValues(database)).toEqual([]);
  });

  it('returns a large rowid as a bigint', () => {
    const result = createDatabase()
      .prepare('INSERT INTO t (rowid) VALUES (?)')
      .run(2n ** 60n + 1n);
    expect(result).toStrictEqual({ changes: 1, lastInsertRowid: 2n ** 60n + 1n });
  });
});

describe('SQLite statements', () => {
  it('binds named parameters by name or by position', () => {
    const sql = `SELECT :a AS "?", ? AS [:x], @b AS b$c /* :y */, $c || ':z''?' AS c, :a AS again -- ?`;
    const statement = createDatabase().prepare(sql);
    const expected = { '?': 1, ':x': 2, b$c: 3, c: "4:z'?", again: 1 };
    expect(statement.get({ a: 1, '@b': 3, c: 4, unused: new Date() }, 2)).toEqual(expected);
    expect(statement.get(1, 2, 3, 4)).toEqual(expected);
    expect(() => statement.get({ a: 1, c: 4 }, 2)).toThrow('SQL parameter @b');
    expect(() => statement.get(1, 2, 3, 4, 5)).toThrow('out of range');
  });

  it('binds numbered parameters', () => {
    expect(createDatabase().prepare('SELECT ?2 AS a, ?1 AS b, :c AS c').get(1, 2, 3)).toEqual({ a: 2, b: 1, c: 3 });
  });

  it('runs every statement of the text, and returns the result of the last', () => {
    const database = createDatabase();
    const sql = `CREATE TABLE u (v); -- é😀;
      CREATE TRIGGER copy AFTER INSERT ON u BEGIN INSERT INTO t SELECT CASE WHEN 1 THEN new.v END; INSERT INTO t VALUES (';'); END;
      INSERT INTO u VALUES (?); SELECT v, ? AS extra FROM u;; /* end */`;
    expect(database.prepare(sql).all(1, 2)).toEqual([{ v: 1, extra: 2 }]);
    const insertTwice = database.prepare('INSERT INTO t VALUES (:a); INSERT INTO t VALUES (:a + :b)');
    expect(() => insertTwice.run({ a: 3 })).toThrow('SQL parameter :b');
    expect(() => insertTwice.run(1, 2, 3, 4)).toThrow('no parameter for the last 1');
    insertTwice.run({ a: 3, b: 4 });
    expect(listValues(database)).toEqual([1, ';', 3, 7]);
  });

  it('rejects SQL that would be truncated at a NUL character', () => {
    const database = createDatabase();
    expect(() => database.exec('DELETE FROM t\0 WHERE v = 1')).toThrow('NUL');
    expect(() => database.prepare('DELETE FROM t\0 WHERE v = 1')).toThrow('NUL');
  });

  it('returns the current columns after a schema change', () => {
    const database = createDatabase();
    database.exec('INSERT INTO t VALUES (1)');
    const statement = database.prepare('SELECT * FROM t');
    expect(statement.get()).toEqual({ v: 1 });
    database.exec('ALTER TABLE t RENAME v TO __proto__; ALTER TABLE t ADD added');
    expect(JSON.stringify(statement.all())).toBe('[{"__proto__":1,"added":null}]');
  });

  it('keeps a statement usable after the cache has evicted it', () => {
    const database = createDatabase();
    const statement = database.prepare('SELECT 1 AS v');
    for (let index = 0; index < 600; index++) database.prepare(`SELECT ${index}`);
    expect(statement.get()).toEqual({ v: 1 });
  });

  it('enforces foreign keys at commit, and treats double quotes as an identifier', () => {
    const database = createDatabase();
    database.exec(
      'CREATE TABLE parent (id PRIMARY KEY); CREATE TABLE child (id REFERENCES parent DEFERRABLE INITIALLY DEFERRED)',
    );
    expect(() => database.prepare('INSERT INTO child VALUES (1) RETURNING id').get()).toThrow('FOREIGN KEY');
    expect(() => database.prepare('SELECT "missing"')).toThrow('no such column');
  });
});
