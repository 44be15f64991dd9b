import type { PluginCommand } from '@dev3d/core';
import { formatNotes, type Notebook } from './notebook.js';

const MAX_LISTED_NOTES = 20;
const USAGE = '[add <text> | find <words> | forget <number>]';

export function createNotesCommand(notebook: Notebook): PluginCommand {
  return {
    name: 'notes',
    description: "Lists, adds, finds or forgets this project's notes.",
    argumentHint: USAGE,
    run(input) {
      const [, subcommand = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(input.trim()) ?? [];
      switch (subcommand) {
        case '':
          return formatNotes(notebook.listLatest(MAX_LISTED_NOTES)) || 'This project has no notes yet.';
        case 'add':
          return `Saved as #${notebook.save(rest)}.`;
        case 'find':
          return formatNotes(notebook.search(rest, MAX_LISTED_NOTES)) || 'No note matches.';
        case 'forget': {
          const id = Number(rest.replace(/^#/, ''));
          if (Number.isInteger(id) && notebook.delete(id)) return `Forgot #${id}.`;
          throw new Error(`This project has no note "${rest}". Give the number that the list shows.`);
        }
        default:
          throw new Error(`"${subcommand}" is not a subcommand. Use: notes ${USAGE}`);
      }
    },
  };
}
