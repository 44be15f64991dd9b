import fs from 'node:fs';
import { resolve } from 'node:path';
import type * as Sqlite from 'node:sqlite';
import { resolveRealPath } from '@dev3d/utils/paths';
import { isRecord } from '@dev3d/utils/type-guards';
import { tokenizeSql } from '../sqlite/sql-text.js';
import { toPath } from './path-arguments.js';
import { patchMethod, type Method } from './patch.js';
import { onBuiltinLoad } from './on-builtin-load.js';

/** Returns the path to pass to Node, or throws the denial. */
type CheckPath = (path: unknown, use: 'read' | 'write') => unknown;

interface ConnectionState {
  isReadOnly: boolean;
  /** The plugin's own authorizer, which runs after the guard's. */
  pluginAuthorizer?: Method | null;
  /** True while a statement `ATTACH <parameter>` compiles or runs; its bound values are checked instead. */
  isAttachingParameter?: boolean;
}

/** Returns the file that an SQLite filename or `file:` URI opens, or undefined for an in-memory or temporary database. */
function parseFilename(filename: string): { path: string; isReadOnly: boolean } | undefined {
  const [, uriPath, query] = /^file:(?:\/\/[^/]*)?([^?#]*)(?:\?([^#]*))?/.exec(filename) ?? [];
  const mode = new URLSearchParams(query).getAll('mode').at(-1);
  const [path = ''] = (uriPath === undefined ? filename : decodeURIComponent(uriPath)).split('\0');
  if (path === '' || path === ':memory:' || mode === 'memory') return undefined;
  return { path, isReadOnly: mode === 'ro' };
}

/** SQLite applies `..` after it has followed a symlink, whereas `resolve` applies it before. */
function resolveParentSegments(path: string): string {
  const [head = '', ...tails] = path.split(/(?=(?<=^|[/\\])\.\.(?:[/\\]|$))/);
  return tails.reduce((directory, tail) => resolve(resolveRealPath(directory), tail), resolve(head));
}

/** Checks the files of `ATTACH` and `VACUUM INTO`, which SQLite reports to an authorizer as SQLITE_ATTACH. */
function guardAttachments(
  sqlite: typeof Sqlite,
  getState: (database: unknown) => ConnectionState,
  checkPath: CheckPath,
): void {
  const { prototype } = sqlite.DatabaseSync;
  const setAuthorizer = Reflect.get(prototype, 'setAuthorizer') as Method;
  const { SQLITE_ATTACH, SQLITE_OK } = sqlite.constants;

  function checkAttachment(filename: string, state: ConnectionState): void {
    const file = parseFilename(filename);
    if (!file) return;
    const path = resolveParentSegments(file.path);
    // A read-only connection can still run VACUUM INTO, whose target is missing or empty.
    const isRead = (file.isReadOnly || state.isReadOnly) && fs.statSync(path, { throwIfNoEntry: false })?.size;
    checkPath(path, isRead ? 'read' : 'write');
  }

  function installAuthorizer(database: unknown): void {
    const state = getState(database);
    setAuthorizer.call(database, (action: number, filename: string | null, ...details: unknown[]) => {
      if (action === SQLITE_ATTACH && filename !== null) checkAttachment(filename, state);
      else if (action === SQLITE_ATTACH && !state.isAttachingParameter) {
        throw new Error('In a sandbox, the filename of ATTACH must be a string literal or one parameter of prepare().');
      }
      return state.pluginAuthorizer ? state.pluginAuthorizer(action, filename, ...details) : SQLITE_OK;
    });
  }

  /** The authorizer receives no filename for a parameter, so the first bound value is checked at each execution. */
  function prepareAttach(state: ConnectionState, parameterName: string, prepare: () => unknown): unknown {
    const withParameterAllowed = (work: () => unknown): unknown => {
      state.isAttachingParameter = true;
      try {
        return work();
      } finally {
        state.isAttachingParameter = false;
      }
    };
    const statement = withParameterAllowed(prepare) as object;
    for (const method of ['run', 'get', 'all', 'iterate']) {
      patchMethod(statement, method, (original) => (...args) => {
        const [first, second] = args;
        const named = isRecord(first) && !ArrayBuffer.isView(first) ? first : undefined;
        const values = named ? [named[parameterName], named[parameterName.slice(1)], second] : [first];
        for (const value of values.filter((candidate) => candidate !== undefined && candidate !== null)) {
          if (typeof value !== 'string')
            throw new TypeError(`The filename of ATTACH must be a string; received ${typeof value}.`);
          checkAttachment(value, state);
        }
        return withParameterAllowed(() => original.apply(statement, args));
      });
    }
    return statement;
  }

  // An authorizer slows the compilation of every statement, so a connection gets one only when its SQL needs it.
  for (const method of ['exec', 'prepare']) {
    patchMethod(
      prototype,
      method,
      (original) =>
        function (this: unknown, sql, ...rest) {
          const callOriginal = (): unknown => original.call(this, sql, ...rest);
          if (typeof sql !== 'string' || !/\b(?:attach|vacuum)\b/i.test(sql)) return callOriginal();
          installAuthorizer(this);
          const tokens = method === 'prepare' ? tokenizeSql(sql).slice(0, 4).join(' ') : '';
          const [, parameterName] = /^attach (?:database )?(\?1?|[:@$]\S+) as\b/i.exec(tokens) ?? [];
          return parameterName === undefined
            ? callOriginal()
            : prepareAttach(getState(this), parameterName, callOriginal);
        },
    );
  }
  patchMethod(
    prototype,
    'createTagStore',
    (original) =>
      function (this: unknown, ...args) {
        installAuthorizer(this);
        return original.apply(this, args);
      },
  );
  patchMethod(
    prototype,
    'open',
    (original) =>
      function (this: unknown) {
        original.call(this);
        // Closing removes the authorizer, and a tag store outlives it.
        getState(this).pluginAuthorizer = null;
        installAuthorizer(this);
      },
  );
  patchMethod(
    prototype,
    'setAuthorizer',
    (original) =>
      function (this: unknown, callback) {
        // Node validates the argument.
        original.call(this, callback);
        getState(this).pluginAuthorizer = callback as Method | null;
        installAuthorizer(this);
      },
  );
}

function guardModule(sqlite: typeof Sqlite, checkPath: CheckPath): void {
  const states = new WeakMap<object, ConnectionState>();

  function checkLocation(location: unknown, isReadOnly: boolean): unknown {
    const filename = location instanceof URL ? location.href : toPath(location);
    const file = filename === undefined ? undefined : parseFilename(filename);
    // Node's permission model denies the empty filename, which names a private temporary database.
    if (!file) return filename === '' ? ':memory:' : location;
    const path = checkPath(file.path, isReadOnly || file.isReadOnly ? 'read' : 'write');
    // Node rejects every URI in a sandbox. One without a query string is equivalent to its path.
    return /^file:.*\?|\0/s.test(filename ?? '') ? location : path;
  }

  const Database = new Proxy(sqlite.DatabaseSync, {
    construct(target, [location, ...rest]: unknown[], newTarget): object {
      const isReadOnly = isRecord(rest[0]) && rest[0].readOnly === true;
      const database = Reflect.construct(target, [checkLocation(location, isReadOnly), ...rest], newTarget) as object;
      states.set(database, { isReadOnly });
      return database;
    },
  });
  Object.assign(sqlite, { Database, DatabaseSync: Database });
  Database.prototype.constructor = Database;
  patchMethod(
    sqlite,
    'backup',
    (original) =>
      async (source, location, ...rest) =>
        await original(source, checkLocation(location, false), ...rest),
  );
  guardAttachments(sqlite, (database) => states.get(database as object) ?? { isReadOnly: false }, checkPath);
}

/** Applies the file grants to `node:sqlite` with symlinks resolved, which Node's permission model does not do. */
export function guardSqlite(checkPath: CheckPath): void {
  onBuiltinLoad('sqlite', (sqlite: typeof Sqlite) => guardModule(sqlite, checkPath));
}
