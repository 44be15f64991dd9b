import { createHash } from 'node:crypto';

/** An Octipus plugin whose declared tools have these parameters. */
export function createOctipusPlugin(name, source, tools = {}, manifest = {}) {
  const declared = Object.entries(tools).map(([tool, parameters]) => ({ name: tool, description: '', parameters }));
  const base = { name, version: '1', description: '', apiVersion: '1.0.0', main: 'index.ts', tools: declared };
  return { 'plugin.json': JSON.stringify({ ...base, ...manifest }), 'index.ts': source };
}

/** In `setup`, `tool(name, handler)` registers a tool whose text is what `handler` returns, as JSON. */
export function createAlisioSource(id, setup, { top = '', members = '' } = {}) {
  return `import { definePlugin, textResult } from '@alisio/sdk';
    ${top}
    export default definePlugin({ id: '${id}', version: '1.0.0', apiVersion: 1, ${members}
      async setup(api) {
        const tool = (name, handler, overrides) => api.tools.register({ name, description: '', inputSchema: { type: 'object' },
          execute: async (input, ctx) => textResult(JSON.stringify((await handler(input, ctx)) ?? null)), ...overrides });
        ${setup}
      } });`;
}

export const createAlisioPlugin = (...parts) => ({
  'alisio-plugin.json': JSON.stringify({ apiVersion: 1, entry: './dist/index.mjs' }),
  'dist/index.mjs': createAlisioSource(...parts),
});

export const getAlisioToolName = (id, tool) =>
  `p_${createHash('sha256').update(id).digest('hex').slice(0, 10)}_${tool}`;
