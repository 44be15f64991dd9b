/** A comment, a quoted string or identifier, a parameter, a word, or any other single character. */
const TOKEN =
  /--[^\n]*|\/\*[^]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]?|\?\d*|[:@#]?[\w$\x80-\uffff]+|[^ \t\n\f\r]/g;
/** SQLite rejects a statement with a higher `?NNN`. */
const MAX_PARAMETER_INDEX = 32_766;
const COMMENT = /^(?:--|\/\*)/;

/** Returns the tokens of `sql` without comments and semicolons. A doubled quote splits a string in two tokens. */
export function tokenizeSql(sql: string): string[] {
  return (sql.match(TOKEN) ?? []).filter((token) => token !== ';' && !COMMENT.test(token));
}

/** Splits `sql` at the semicolons that end a statement, and omits empty statements. */
export function splitStatements(sql: string): string[] {
  const statements: string[] = [];
  let start = 0;
  let tokens: string[] = [];
  for (const { 0: token, index } of sql.matchAll(TOKEN)) {
    if (COMMENT.test(token)) continue;
    if (token !== ';' || isInsideTriggerBody(tokens)) {
      tokens.push(token);
      continue;
    }
    if (tokens.length > 0) statements.push(sql.slice(start, index));
    start = index + 1;
    tokens = [];
  }
  if (tokens.length > 0) statements.push(sql.slice(start));
  return statements;
}

/** The statements of a trigger end in semicolons, and `; END` follows the last. */
function isInsideTriggerBody(tokens: string[]): boolean {
  const isTrigger = /^(?:explain (?:query plan )?)?create (?:temp(?:orary)? )?trigger /i.test(
    tokens.slice(0, 7).join(' '),
  );
  return isTrigger && tokens.slice(-2).join(' ').toLowerCase() !== '; end';
}

/** Returns the name, with its prefix, of each parameter of one statement by index; undefined for `?` and `?NNN`. */
export function listParameterNames(statementSql: string): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  const seenNames = new Set<string>();
  for (const token of tokenizeSql(statementSql)) {
    if (token.startsWith('?')) {
      const count = token === '?' ? names.length + 1 : Math.min(Number(token.slice(1)), MAX_PARAMETER_INDEX);
      while (names.length < count) names.push(undefined);
    } else if (/^[:@$#]/.test(token) && !seenNames.has(token)) {
      seenNames.add(token);
      names.push(token);
    }
  }
  return names;
}

/** Throws for SQL text that SQLite would truncate or that has no UTF-8 encoding. */
export function validateSql(sql: string): void {
  if (typeof sql !== 'string') throw new TypeError(`The SQL must be a string; received ${typeof sql}.`);
  if (sql.includes('\0') || !sql.isWellFormed()) {
    throw new TypeError('The SQL contains a NUL character or a lone surrogate. Pass such values as parameters.');
  }
}
