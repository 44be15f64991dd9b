import { expect, it } from 'vitest';
import { namespacedToolName, getPublicToolName, getToolNamePrefix } from './tool-names.js';

it.each([
  ['dev3d.office-echo', 'echo', 'dev3d_office_echo_echo'],
  ['Acme..Notes', '--Find  Note!', 'acme_notes_find_note'],
  ['a.b', 'x'.repeat(50), `a_b_${'x'.repeat(40)}`],
  ['p'.repeat(50), 'x'.repeat(50), `${'p'.repeat(40)}_${'x'.repeat(23)}`],
])('%s with %s is %s', (pluginId, tool, name) => {
  expect(namespacedToolName(pluginId, tool)).toBe(name);
});

it('keeps a foreign name that providers accept, and gives any other a stable hash', () => {
  const plugin = { id: 'Notes', foreign: { toolPrefix: 'plugin-Notes__' } };
  expect(getPublicToolName(plugin, 'findNote')).toBe('plugin-Notes__findNote');
  const invalidNames = ['a.b', 'a b', 'größe', `${'x'.repeat(60)}1`, `${'x'.repeat(60)}2`];
  const names = invalidNames.map((name) => getPublicToolName(plugin, name));
  expect(new Set(names).size).toBe(invalidNames.length);
  for (const name of names) {
    expect(name).toMatch(/^[\w-]{1,55}_[\da-f]{8}$/);
    expect(name.startsWith(getToolNamePrefix(plugin))).toBe(true);
  }
  expect(names[0]).toMatchInlineSnapshot(`"plugin-Notes__a_b_67b8873f"`);
});
