import { definePlugin, textResult } from '@alisio/sdk';

export default definePlugin({
  id: 'bench.echo',
  version: '1.0.0',
  apiVersion: 1,
  setup(api) {
    api.tools.register({
      name: 'echo',
      description: 'Returns its text.',
      inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
      execute: async ({ text }) => textResult(text),
    });
  },
});
