import type { PluginApi } from '@dev3d/core';

export function activate(api: PluginApi): void {
  api.registerTool({
    name: 'greet',
    description: 'Greets someone by name.',
    effect: 'read',
    // The host checks each call against this schema, and `run` takes its types from it.
    parameters: {
      type: 'object',
      properties: {
        name: { type: 'string', description: 'Who to greet.' },
      },
      required: ['name'],
      additionalProperties: false,
    },
    run({ name }) {
      if (name.trim() === '') return { ok: false, content: 'The name is empty. Pass the name to greet.' };
      return { ok: true, content: `${api.settings.greeting}, ${name}!` };
    },
  });
}
