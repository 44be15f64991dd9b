// @ts-check
import { defineTool } from '@dev3d/core';

const PREVIEW_LENGTH = 60;

const echo = defineTool({
  name: 'echo',
  description: 'Answers with the text that it is given, after a prefix.',
  effect: 'read',
  parameters: {
    type: 'object',
    properties: { text: { type: 'string', description: 'What to answer with.' } },
    required: ['text'],
    additionalProperties: false,
  },
  // The host has checked the arguments against the schema, so `text` is a string.
  run({ text }, { settings, log, workspaceRoot }) {
    if (text === '') return { ok: false, content: 'echo needs a non-empty "text" argument.' };
    if (settings.announceRuns) log('debug', `echoing ${text.length} characters for ${workspaceRoot}`);
    return {
      ok: true,
      content: `${settings.prefix}: ${text}`,
      preview: `${settings.prefix}: ${text.slice(0, PREVIEW_LENGTH)}`,
      affectsPaths: [],
    };
  },
});

/** @param {import('@dev3d/core').PluginApi} api */
export function activate(api) {
  api.registerTool(echo);
  if (api.settings.announceRuns) {
    api.on('routing.decision', ({ runId, route }) => api.log('info', `run ${runId} uses ${route.modelId}`));
  }
}
