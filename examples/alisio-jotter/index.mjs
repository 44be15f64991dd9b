import { join } from 'node:path';
import { definePlugin, textResult } from '@alisio/sdk';

const createStringSchema = (name) => ({
  type: 'object',
  properties: { [name]: { type: 'string', minLength: 1 } },
  required: [name],
  additionalProperties: false,
});

export default definePlugin({
  id: 'example.jotter',
  name: 'Jotter',
  description: 'Keeps short notes between sessions. It is written for Alisio.',
  version: '1.0.0',
  apiVersion: 1,
  categories: ['memory'],

  setup(api) {
    let database;
    function openDatabase() {
      database ??= api.storage.sqlite(join(api.paths.state, 'notes.sqlite'));
      database.exec('CREATE VIRTUAL TABLE IF NOT EXISTS notes USING fts5(text)');
      return database;
    }

    function findNotes(words) {
      // Quotes each word, so that FTS5 does not parse it as query syntax.
      const query = words.replace(/\S+/g, (word) => `"${word.replaceAll('"', '""')}"`).trim();
      const search = openDatabase().prepare('SELECT text FROM notes WHERE notes MATCH ? ORDER BY rank LIMIT ?');
      const rows = query === '' ? [] : search.all(query, api.options.limit ?? 5);
      return rows.map(({ text }) => text).join('\n') || 'No note has those words.';
    }

    api.tools.register({
      name: 'jot',
      description: 'Keeps a note.',
      effect: 'write',
      inputSchema: createStringSchema('text'),
      async execute({ text }) {
        const { lastInsertRowid } = openDatabase().prepare('INSERT INTO notes VALUES (?)').run(text);
        return textResult(`Kept as note ${lastInsertRowid}.`);
      },
    });

    api.tools.register({
      name: 'find',
      description: 'Finds the notes that have all of some words.',
      effect: 'read',
      inputSchema: createStringSchema('words'),
      execute: async ({ words }) => textResult(findNotes(words)),
    });

    api.commands.register('find', async (words) => findNotes(words), {
      description: 'Finds notes.',
      argumentHint: '<words>',
    });
    api.resources.skills('./skills');
  },
});
