import type { PluginApi } from '@dev3d/core';

declare const api: PluginApi;

api.hook('tool.before', ({ effect }) => (effect === 'process' ? { deny: 'No programs.' } : undefined));
api.hook('session.end', () => {
  api.state.set('ended', true);
});
api.hook('agent.start', async ({ systemPrompt }) => ({ systemPrompt: await Promise.resolve(systemPrompt) }));
// @ts-expect-error: the preamble is not a hook's to see
api.hook('agent.start', ({ preamble }) => ({ systemPrompt: String(preamble) }));
// @ts-expect-error: a denial gives its reason
api.hook('tool.before', () => ({ deny: true }));
// @ts-expect-error: no such point
api.hook('tool.start', () => undefined);

api.extensions.register('websearch', { id: 'own', run: ({ query }) => [{ title: query, url: '', snippet: '' }] });
// @ts-expect-error: another point's result
api.extensions.register('websearch', { id: 'own', run: () => ['a line'] });
