import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, globSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const NOBODY_ID = 65_534;

/** Debian keeps the server's executables out of PATH. */
const findExecutable = (name) => globSync(`/usr/lib/postgresql/*/bin/${name}`).sort().at(-1) ?? name;

async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function runSql(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** Starts a private PostgreSQL on loopback, which a test may stop and start. `close` also deletes its data. */
export async function startPostgresServer({ fsync = false } = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'dev3d-postgres-'));
  // PostgreSQL does not run as root.
  const owner = process.getuid?.() === 0 ? { uid: NOBODY_ID, gid: NOBODY_ID } : undefined;
  if (owner) chownSync(directory, owner.uid, owner.gid);
  const runExecutable = (name, ...args) =>
    promisify(execFile)(findExecutable(name), ['-D', directory, ...args], { cwd: '/', ...owner });
  const port = await findFreePort();
  const getUrl = (database) => `postgres://dev3d@127.0.0.1:${port}/${database}`;
  // With fsync off, a commit still survives the end of the server's processes.
  const serverOptions = `-h 127.0.0.1 -p ${port} -c unix_socket_directories= -c fsync=${fsync} -c shared_buffers=16MB`;
  let databaseCount = 0;

  const server = {
    port,
    url: getUrl('postgres'),
    start: () => runExecutable('pg_ctl', '-l', join(directory, 'log'), '-o', serverOptions, '-w', 'start'),
    /** `immediate` is a crash, after which `start` recovers from the WAL. `fast` is an orderly shutdown. */
    stop: (mode = 'immediate') => runExecutable('pg_ctl', '-m', mode, '-w', 'stop'),
    /** Returns the URL of a new, empty database. */
    async createDatabase(options = '') {
      const name = `test_${++databaseCount}`;
      await runSql(server.url, `CREATE DATABASE ${name} TEMPLATE template0 ${options}`);
      return getUrl(name);
    },
    async close() {
      if (existsSync(join(directory, 'postmaster.pid'))) await server.stop();
      rmSync(directory, { recursive: true, force: true });
    },
  };
  await runExecutable('initdb', '-U', 'dev3d', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync');
  await server.start();
  return server;
}
