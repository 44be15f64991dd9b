import type { PluginApi } from '@dev3d/core';
import { formatNotes, MAX_NOTE_LENGTH, type Notebook } from './notebook.js';

export function registerTools(api: PluginApi, notebook: Notebook): void {
  api.registerTool({
    name: 'save',
    title: 'Save a note',
    description: 'Saves one fact or decision about this project for later sessions. Make it understandable alone.',
    effect: 'write',
    parameters: {
      type: 'object',
      properties: { text: { type: 'string', pattern: '\\S', maxLength: MAX_NOTE_LENGTH } },
      required: ['text'],
      additionalProperties: false,
    },
    run: ({ text }) => `Saved as #${notebook.save(text)}.`,
  });

  api.registerTool({
    name: 'search',
    title: 'Search notes',
    description: "Finds this project's notes that contain any of the words, the best match first.",
    effect: 'read',
    parameters: {
      type: 'object',
      properties: { query: { type: 'string' }, limit: { type: 'integer', minimum: 1, maximum: 50, default: 10 } },
      required: ['query'],
      additionalProperties: false,
    },
    outputSchema: {
      type: 'object',
      properties: {
        notes: {
          type: 'array',
          items: {
            type: 'object',
            properties: { id: { type: 'integer' }, text: { type: 'string' } },
            required: ['id', 'text'],
          },
        },
      },
      required: ['notes'],
    },
    run({ query, limit = 10 }) {
      const notes = notebook.search(query, limit);
      return { ok: true, content: formatNotes(notes) || 'No note matches.', structured: { notes } };
    },
  });

  api.registerTool({
    name: 'forget',
    title: 'Delete a note',
    description: 'Deletes a note that is wrong or out of date, by its number.',
    effect: 'write',
    parameters: {
      type: 'object',
      properties: { id: { type: 'integer' } },
      required: ['id'],
      additionalProperties: false,
    },
    run: ({ id }) =>
      notebook.delete(id)
        ? `Forgot #${id}.`
        : { ok: false, content: `This project has no note #${id}. Search for its number.` },
  });
}
