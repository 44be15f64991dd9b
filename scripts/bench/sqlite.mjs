// api.storage.sqlite in a sandboxed plugin, against node:sqlite in an unconfined process.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { interleave } from './measure.mjs';
import { report } from './report.mjs';
import { createHarness } from './harness.mjs';
import { createScratchDirectory } from './scratch.mjs';

/** Both sides run this source. Each job returns the microseconds of one operation. */
function createJobs(openDatabase) {
  const database = openDatabase('notes.db');
  database.exec(`CREATE TABLE notes (id INTEGER PRIMARY KEY, title TEXT, views INTEGER);
    WITH ids(id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM ids WHERE id < 999)
    INSERT INTO notes SELECT id, 'Note ' || id, id FROM ids`);
  const insert = database.prepare('INSERT INTO notes (title, views) VALUES (?, ?)');
  const select = database.prepare('SELECT * FROM notes WHERE id = ?');
  const selectAll = database.prepare('SELECT * FROM notes WHERE id < 1000');
  const createJob = (count, isCorrect) => () => {
    const start = performance.now();
    for (let index = 0; index < count; index++) {
      if (!isCorrect(index)) throw new Error(`Operation ${index} returned an incorrect result.`);
    }
    return (1000 * (performance.now() - start)) / count;
  };
  return {
    'Open and close': createJob(20, () => openDatabase('other.db').close() === undefined),
    'Write a row and commit': createJob(10, (index) => insert.run('A new note', index).changes === 1),
    'Read a row by key': createJob(500, (index) => select.get(index).views === index),
    'Read 1,000 rows': createJob(2, () => selectAll.all().length === 1000),
  };
}

const directory = createScratchDirectory();
const bareJobs = createJobs((name) => {
  const database = new DatabaseSync(join(directory, name), { timeout: 8_000 });
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY');
  return database;
});

await using cleanup = new AsyncDisposableStack();
const harness = createHarness((dispose) => cleanup.defer(dispose));
harness.add('bench.p', {
  body: `const jobs = (${createJobs})(api.storage.sqlite); tool('run', ({ name }) => jobs[name]());`,
});
const { host, callTool } = await harness.host();
assert.notEqual(host.record('bench.p').sandbox.files, 'unenforced');

const rows = [];
for (const [name, floor] of Object.entries(bareJobs)) {
  const dev3d = async () => Number(await callTool('bench_p_run', { name }));
  const figures = await interleave({ dev3d, floor }, { rounds: 201, warmUp: 20 });
  rows.push({ name, unit: 'µs', figures, target: { ofFloor: 1.3 } });
}
report('Plugin SQLite', rows, [
  'The floor is node:sqlite in an unconfined process, also in WAL mode with full sync.',
  'Each side times its own operations, so the tool call is not included. Opening is of an existing database.',
]);
