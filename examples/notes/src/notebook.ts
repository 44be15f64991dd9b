import type { SqlDatabase } from '@dev3d/core';

export interface Note {
  id: number;
  text: string;
}

export const MAX_NOTE_LENGTH = 2_000;
const MAX_QUERY_WORDS = 64;

/** Words that are in most English requests, and so say nothing about which note is meant. */
const STOP_WORDS = new Set(
  'a an and are as at be by can do for from how i in is it me my of on or that the this to we what with you'.split(' '),
);

const SCHEMA = `
  CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (project, text));
  CREATE VIRTUAL TABLE words USING fts5(text, content = notes, content_rowid = id, tokenize = 'porter unicode61');
  CREATE TRIGGER added AFTER INSERT ON notes BEGIN
    INSERT INTO words (rowid, text) VALUES (new.id, new.text);
  END;
  CREATE TRIGGER removed AFTER DELETE ON notes BEGIN
    INSERT INTO words (words, rowid, text) VALUES ('delete', old.id, old.text);
  END;
  PRAGMA user_version = 1;`;

/** Any of the words. Each is quoted, so that nothing typed is read as FTS5's own syntax. */
function buildMatchQuery(query: string): string {
  const words = [...new Set(query.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu))];
  const keywords = words.filter((word) => !STOP_WORDS.has(word)).slice(0, MAX_QUERY_WORDS);
  return keywords.map((word) => `"${word}"`).join(' OR ');
}

/** One project's notes. */
export class Notebook {
  constructor(
    private readonly db: SqlDatabase,
    private readonly project: string,
  ) {
    // In a transaction, because another process may be starting on the same file.
    db.transaction(() => {
      if (db.prepare('PRAGMA user_version').get()?.user_version === 0) db.exec(SCHEMA);
    });
  }

  /** Returns the note's id. Saving the same text again adds nothing. */
  save(input: string): number {
    const text = input.trim();
    if (text === '' || text.length > MAX_NOTE_LENGTH) throw new Error(`A note has 1 to ${MAX_NOTE_LENGTH} characters.`);
    const { db, project } = this;
    return db.transaction(() => {
      const existing = db.prepare<Note>('SELECT id FROM notes WHERE project = ? AND text = ?').get(project, text);
      return (
        existing?.id ?? Number(db.prepare('INSERT INTO notes VALUES (NULL, ?, ?)').run(project, text).lastInsertRowid)
      );
    });
  }

  /** The best match first. */
  search(query: string, limit: number): Note[] {
    const match = buildMatchQuery(query);
    if (match === '') return [];
    const sql = `SELECT id, notes.text FROM words CROSS JOIN notes ON id = words.rowid
      WHERE words MATCH ? AND project = ? ORDER BY rank LIMIT ?`;
    return this.db.prepare<Note>(sql).all(match, this.project, limit);
  }

  listLatest(limit: number): Note[] {
    const sql = 'SELECT id, text FROM notes WHERE project = ? ORDER BY id DESC LIMIT ?';
    return this.db.prepare<Note>(sql).all(this.project, limit);
  }

  /** Merges the search index's segments, of which each write adds one. */
  optimizeIndex(): void {
    this.db.exec("INSERT INTO words (words) VALUES ('optimize')");
  }

  delete(id: number): boolean {
    return this.db.prepare('DELETE FROM notes WHERE project = ? AND id = ?').run(this.project, id).changes > 0;
  }
}

export function formatNotes(notes: Note[]): string {
  return notes.map(({ id, text }) => `#${id} ${text}`).join('\n');
}
