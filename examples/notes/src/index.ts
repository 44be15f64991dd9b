import type { PluginApi } from '@dev3d/core';
import { createNotesCommand } from './command.js';
import { formatNotes, MAX_NOTE_LENGTH, Notebook } from './notebook.js';
import { registerTools } from './tools.js';

const MAX_NOTES_PER_COMPACTION = 10;
const PANEL_NOTE_COUNT = 10;

export function activate(api: PluginApi): void {
  const notebook = new Notebook(api.storage.sqlite('notes.db'), api.workspaceRoot);
  registerTools(api, notebook);
  api.commands.register(createNotesCommand(notebook));
  api.schedules.register({ name: 'optimize', cron: '@weekly', run: () => notebook.optimizeIndex() });
  api.panels.register({
    id: 'latest',
    render: () => [
      { kind: 'list', label: 'Latest', items: notebook.listLatest(PANEL_NOTE_COUNT).map(({ text }) => text) },
    ],
  });

  const reminders = Math.floor(Number(api.settings.reminders));
  if (reminders > 0) {
    api.context.register(({ prompt }) => {
      const notes = prompt === undefined ? notebook.listLatest(reminders) : notebook.search(prompt, reminders);
      return notes.length === 0 ? undefined : `Notes from earlier work on this project:\n${formatNotes(notes)}`;
    });
  }

  // Compaction is when a conversation's details are lost, so the summariser is asked for those worth keeping.
  api.hook('compaction.before', () => ({
    fields: {
      projectNotes: 'A list of facts and decisions about the project that a later session needs, a sentence each.',
    },
  }));
  api.hook('compaction.after', ({ extracted }) => {
    // A model wrote this, so it may be anything.
    const texts = [extracted.projectNotes].flat().filter((text) => typeof text === 'string');
    const validTexts = texts.filter((text) => text.trim() !== '' && text.length <= MAX_NOTE_LENGTH);
    const notes = validTexts.slice(0, MAX_NOTES_PER_COMPACTION).map((text) => ({ id: notebook.save(text), text }));
    if (notes.length === 0) return undefined;
    return {
      context: `Saved as project notes:\n${formatNotes(notes)}`,
      report: { summary: `Notes saved: ${notes.length}.` },
    };
  });
}
