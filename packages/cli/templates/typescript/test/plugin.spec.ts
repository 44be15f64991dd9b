import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestHost } from '@dev3d/testing';

const plugin = new URL('..', import.meta.url);

test('greets with the greeting that the operator chose', async (t) => {
  const host = await createTestHost(plugin, { settings: { greeting: 'Welcome' } });
  t.after(() => host.close());

  assert.deepEqual(await host.callTool('greet', { name: 'Ada' }), { ok: true, content: 'Welcome, Ada!' });
});

test('rejects a name that is empty or missing', async (t) => {
  const host = await createTestHost(plugin);
  t.after(() => host.close());

  assert.match((await host.callTool('greet', { name: ' ' })).content, /The name is empty/);
  assert.equal((await host.callTool('greet', {})).fault, 'invalid-arguments');
});
