export function activate(api) {
  // The memory benchmark finds the process by this name.
  process.title = 'bench-echo';
  api.registerTool({
    name: 'echo',
    description: 'Returns its text.',
    parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
    run: async ({ text }) => ({ ok: true, content: text }),
  });
}
