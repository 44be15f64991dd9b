import { createNotesPlugin } from './bundles.js';

const OPEN = `const database = api.storage.sqlite('notes.db');
  const schemaFile = api.dataDir + '/schema';
  if (!fs.existsSync(schemaFile)) fs.writeFileSync(schemaFile, '1');
  if (!api.state.get('schema')) api.state.set('schema', 1);
  database.exec('CREATE TABLE IF NOT EXISTS notes (body)');`;

function createPlugin(major, column, setup) {
  return createNotesPlugin(`${major}.0.0`, {
    top: "import fs from 'node:fs';",
    setup: OPEN + setup,
    tools: {
      add: `database.prepare('INSERT INTO notes (${column}) VALUES (?)').run(args.text); return ${major};`,
      read: `const rows = database.prepare('SELECT ${column} FROM notes').all().map((row) => row.${column});
        return { version: ${major}, rows, schemas: [api.state.get('schema'), Number(fs.readFileSync(schemaFile))] };`,
      watch: `while (fs.readFileSync(schemaFile, 'utf8') === '1') await new Promise((r) => setTimeout(r, 5));`,
    },
  });
}

/** Creates a plugin that keeps a schema in a database, in a file and in its state. */
export const createVersion1 = () => createPlugin(1, 'body', '');

/** Creates its successor, which migrates all three so that version 1 fails, and then runs `afterMigration`. */
export const createVersion2 = (afterMigration = '') =>
  createPlugin(
    2,
    'text',
    `database.transaction(() => {
      if (database.prepare("SELECT 1 FROM pragma_table_info('notes') WHERE name = 'body'").get())
        database.exec('ALTER TABLE notes RENAME COLUMN body TO text');
    });
    if (fs.readFileSync(schemaFile, 'utf8') !== '2') fs.writeFileSync(schemaFile, '2');
    api.state.set('schema', 2);
    ${afterMigration}`,
  );

/** Creates a plugin whose `starts` tool lists the versions that have started on its state. */
export const createStartRecordingPlugin = (version) =>
  createNotesPlugin(version, {
    setup: `api.state.set('${version}', true);`,
    tools: { starts: 'return api.state.keys();' },
  });
