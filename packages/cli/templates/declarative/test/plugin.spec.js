import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestHost } from '@dev3d/testing';

test('offers its skill and its rule to the host', async (t) => {
  const host = await createTestHost(new URL('..', import.meta.url));
  t.after(() => host.close());

  const { skills, routingHints } = host.contributions();
  assert.equal(skills[0].id, 'short-summaries');
  assert.equal(routingHints[0].tier, 'small');
});
